import type { Size } from '../../util/geometry.js';

/** How picture and placeholder services are told a size. */
const IN_PATH = [
  /(?:^|[/_-])(\d{2,4})x(\d{2,4})(?:[/._-]|$)/,
  /^(?:picsum\.photos|place\w+\.\w+|loremflickr\.com)\/(?:(?:id|seed)\/[^/]+\/|g\/)?(\d{1,4})(?:\/(\d{1,4})(?![\da-f]))?(?:[/.]|$)/,
  /^(?:i\.pravatar\.cc|via\.placeholder\.com|dummyimage\.com)\/(\d{1,4})(?:[/.]|$)/,
];

/** The size that a picture's URL asks for, or as much of it as the URL tells. */
export function sizeInUrl(address: string): Partial<Size> {
  const { host, pathname, searchParams } = new URL(address);
  const [, wide, tall = wide] = IN_PATH.map((pattern) => pattern.exec(host + pathname)).find(Boolean) ?? [];
  const asked = (...names: string[]) =>
    names.map((name) => searchParams.get(name)).find((value) => /^\d{1,4}$/.test(value ?? ''));
  const [width, height] = [asked('w', 'width', 'size') ?? wide, asked('h', 'height', 'size') ?? tall];
  return { width: Number(width) || undefined, height: Number(height) || undefined };
}
