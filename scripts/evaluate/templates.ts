// The pages under evaluation. Rules may be tuned on the tuning half only.
import { join } from 'node:path';
import { installOutside } from '../lib/install.js';

export const HALVES = ['tuning', 'held-out'] as const;
export const PRESETS = { desktop: 1920, tablet: 820, mobile: 390 } as const;

export type Half = (typeof HALVES)[number];
export type Preset = keyof typeof PRESETS;

export interface Template {
  name: string;
  version: string;
  half: Half;
  pages: string[];
}

function template(half: Half, name: string, version: string, folder: string, pages = 'index'): Template {
  return { name, version, half, pages: pages.split(' ').map((page) => `${folder}${page}.html`) };
}

export const TEMPLATES = [
  template(
    'tuning',
    'admin-lte',
    '3.2.0',
    '',
    'index2 pages/widgets pages/forms/general pages/tables/simple pages/UI/general pages/mailbox/mailbox pages/examples/profile pages/examples/e-commerce',
  ),
  template('tuning', 'startbootstrap-sb-admin', '7.0.7', 'dist/', 'index register 404'),
  template('tuning', 'startbootstrap-agency', '7.0.12', 'dist/'),
  template('tuning', 'startbootstrap-business-casual', '7.0.9', 'dist/', 'index products'),
  template('tuning', 'startbootstrap-clean-blog', '6.0.9', 'dist/', 'post contact'),
  template('tuning', 'startbootstrap-freelancer', '7.0.7', 'dist/'),
  template('tuning', 'startbootstrap-grayscale', '7.0.6', 'dist/'),
  template('tuning', 'startbootstrap-shop-homepage', '5.0.6', 'dist/'),
  template('tuning', 'todomvc', '0.1.1', 'examples/', 'vanillajs/index'),

  template(
    'held-out',
    'gentelella',
    '1.4.0',
    'production/',
    'index form contacts pricing_tables invoice profile login',
  ),
  template('held-out', 'startbootstrap-sb-admin-2', '4.1.4', '', 'index cards buttons tables login'),
  template('held-out', 'startbootstrap-modern-business', '5.0.7', 'dist/', 'index pricing contact'),
  template('held-out', 'startbootstrap-blog-home', '5.0.9', 'dist/'),
  template('held-out', 'startbootstrap-creative', '7.0.7', 'dist/'),
  template('held-out', 'startbootstrap-landing-page', '6.0.6', 'dist/'),
  template('held-out', 'startbootstrap-new-age', '6.0.7', 'dist/'),
  template('held-out', 'startbootstrap-resume', '7.0.6', 'dist/'),
];

/** AdminLTE's package leaves out the plugins that its pages load. Without them its preloader never leaves. */
const PLUGIN_VERSIONS = {
  jquery: '3.8.0',
  bootstrap: '4.6.2',
  'chart.js': '2.9.4',
  '@fortawesome/fontawesome-free': '5.15.4',
};
export const PLUGIN_FILES = {
  '/plugins/jquery/jquery.min.js': 'jquery/dist/jquery.min.js',
  '/plugins/bootstrap/js/bootstrap.bundle.min.js': 'bootstrap/dist/js/bootstrap.bundle.min.js',
  '/plugins/chart.js/Chart.min.js': 'chart.js/dist/Chart.min.js',
  ...Object.fromEntries(
    [
      'css/all.min.css',
      'webfonts/fa-solid-900.woff2',
      'webfonts/fa-regular-400.woff2',
      'webfonts/fa-brands-400.woff2',
    ].map((file) => [`/plugins/fontawesome-free/${file}`, `@fortawesome/fontawesome-free/${file}`]),
  ),
};

/** Installs every template, and returns the folder that holds them. */
export function installTemplates(): string {
  const versions = Object.fromEntries(TEMPLATES.map(({ name, version }) => [name, version]));
  return join(installOutside('templates', { ...versions, ...PLUGIN_VERSIONS }), 'node_modules');
}
