// What a document lacks, going by its blocked requests. Pure.
import { isIconFamily } from '../cdn/font-families.js';
import { iconRule } from '../cdn/google-fonts.js';
import { routeOf } from '../cdn/routes.js';
import type { Missing } from './shape.js';

const ICONS = /icon|awesome|glyph|@mdi\//i;
/** Stylesheets that hold nothing but `@font-face`. */
const FONTS = /^https?:\/\/(fonts\.|use\.typekit\.net|api\.fontshare\.com|rsms\.me\/inter)|fontsource/;
/** Scripts that write the page's stylesheet. */
const STYLE_SCRIPTS = /tailwind|unocss|twind/i;

/** `blocked` gives each URL's resource type. */
export function missingFrom(blocked: ReadonlyMap<string, string>): Missing {
  const of = (wanted: string) => [...blocked].flatMap(([url, type]) => (type === wanted ? url : []));
  const [sheets, scripts] = [of('Stylesheet'), of('Script')];
  const families = sheets.flatMap((url) => {
    // Other font services copy Google's syntax.
    const route = routeOf(url.replace(/^https?:\/\/fonts\.[^/]+/, 'https://fonts.googleapis.com'));
    return route?.kind === 'fonts' ? route.families : [];
  });
  return {
    styles:
      sheets.some((url) => !FONTS.test(url) && !ICONS.test(url)) ||
      [...scripts, ...of('XHR')].some((url) => STYLE_SCRIPTS.test(url)),
    icons:
      [...sheets, ...scripts, ...of('Font')].some((url) => ICONS.test(url)) ||
      families.some(({ name }) => isIconFamily(name)),
    library: scripts.some((url) => routeOf(url) && !STYLE_SCRIPTS.test(url)),
    families: families.map(({ name }) => name).filter((name) => !isIconFamily(name)),
    unnamedFonts: sheets.some((url) => FONTS.test(url) && !url.includes('family=')),
    fontFiles: of('Font').length > 0,
    iconRules: families.filter(({ name }) => isIconFamily(name)).map(iconRule),
    pictureOrigins: [...new Set(of('Image').flatMap((url) => URL.parse(url)?.origin ?? []))],
  };
}
