import type { InspectOptions, Mock, Preset, Section, Step } from './options.js';

export interface Viewport {
  name: string;
  width: number;
  height: number;
  scale: number;
  mobile: boolean;
}

export const PRESETS: Record<Preset, Viewport> = {
  desktop: { name: 'desktop', width: 1920, height: 1080, scale: 1, mobile: false },
  tablet: { name: 'tablet', width: 820, height: 1180, scale: 2, mobile: true },
  mobile: { name: 'mobile', width: 390, height: 844, scale: 2, mobile: true },
};

export const labelOf = ({ name, width, height }: Viewport): string => `${name} (${width}x${height})`;

/** One call, with its defaults filled in. */
export interface LookRequest extends Pick<InspectOptions, 'url' | 'delay' | 'selector' | 'waitFor' | 'session'> {
  viewport: Viewport;
  colorScheme: 'light' | 'dark';
  fullPage: boolean;
  screenshot: boolean;
  maxDomChars: number;
  include: Section[];
  steps: Step[];
  mocks: Mock[];
  notices: string[];
}

export function toRequest(options: InspectOptions, defaultDomChars: number, notices: string[]): LookRequest {
  const preset = PRESETS[options.viewport ?? 'desktop'];
  return {
    url: options.url,
    delay: options.delay,
    selector: options.selector,
    waitFor: options.waitFor,
    session: options.session,
    viewport: { ...preset, width: options.width ?? preset.width, height: options.height ?? preset.height },
    colorScheme: options.colorScheme ?? 'light',
    fullPage: options.fullPage ?? false,
    screenshot: options.screenshot ?? true,
    maxDomChars: options.maxDomChars ?? defaultDomChars,
    include: options.include ?? [],
    steps: options.steps ?? [],
    mocks: options.mocks ?? [],
    notices,
  };
}
