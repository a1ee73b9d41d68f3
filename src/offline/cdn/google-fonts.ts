// Writes Google Fonts' stylesheets from Fontsource's packages.
import { answerWith } from '../../browser/answer.js';
import { decodeText } from '../../project/text-file.js';
import { type Found, type Packages, readFrom } from '../packages.js';
import type { Spec } from '../vendor/spec.js';
import { type Family, isIconFamily } from './font-families.js';
import type { Lookup } from './lookup.js';
import { FONT_FILES } from './routes.js';
import { typefaceOf } from './typefaces.js';

const slugOf = (name: string) => name.toLowerCase().replaceAll(' ', '-');

const packageOf = (name: string, variable: boolean): Spec => ({
  name: `@fontsource${variable ? '-variable' : ''}/${slugOf(name)}`,
  range: 'latest',
});

/** The class that Google's stylesheet gives an icon font. */
export function iconRule({ name, axes }: Family): string {
  const fixed = Object.entries(axes).filter(([, value]) => !value.includes('..'));
  const settings = fixed.map(([tag, value]) => `'${tag}' ${value}`).join();
  return `.${slugOf(name)}{font-family:'${name}';font-weight:normal;font-style:normal;font-size:24px;line-height:1;letter-spacing:normal;text-transform:none;display:inline-block;white-space:nowrap;word-wrap:normal;direction:ltr;font-feature-settings:'liga';${settings && `font-variation-settings:${settings}`}}`;
}

/** Fontsource has a stylesheet for each static weight, and for each set of a variable font's axes. Best first. */
function sheetsFor({ axes }: Family, { weight, italic }: Family['faces'][number], variable: boolean): string[] {
  const tags = Object.keys(axes).map((tag) => tag.toLowerCase());
  const byAxes = tags.length === 1 ? [...tags, 'standard', 'full'] : tags.length ? ['full', 'standard', ...tags] : [];
  const names = variable ? [...byAxes, 'wght', 'index'] : [String(weight)];
  return names.map((name) => `${name}${italic ? '-italic' : ''}.css`);
}

async function cssOf(family: Family, found: Found): Promise<string> {
  const sheets = new Set<string>();
  for (const face of family.faces)
    for (const file of sheetsFor(family, face, found.name.includes('-variable/'))) {
      const bytes = await readFrom(found, file);
      if (bytes && sheets.add(decodeText(bytes))) break;
    }
  return [...sheets, isIconFamily(family.name) ? iconRule(family) : '']
    .join('\n')
    .replace(/font-family: '[^']*'/g, `font-family: '${family.name}'`)
    .replace(/url\((['"]?)\.\//g, `url($1${FONT_FILES}${found.name}@${found.version}/`);
}

export async function fromFontsource(packages: Packages, families: Family[]): Promise<Lookup> {
  const all = await Promise.all(
    families.map(async (family) => {
      const spec = packageOf(family.name, family.variable);
      const own = (await packages.inProject(spec)) ?? (await packages.inProject(packageOf(family.name, true)));
      return { family, spec, found: own ?? (await packages.inCache(spec)) };
    }),
  );
  const missing = all.filter(({ found }) => !found);
  const [first] = all.flatMap(({ found }) => found ?? []);
  // Google passes over a family that it does not have, as long as it has one of the others.
  if (!first || missing.some(({ family: { name } }) => isIconFamily(name) || typefaceOf(name)))
    return { wants: missing.map(({ spec }) => spec) };
  const sheets = await Promise.all(all.flatMap(({ family, found }) => (found ? cssOf(family, found) : [])));
  return { from: first.from, answer: answerWith(200, 'text/css; charset=utf-8', Buffer.from(sheets.join('\n'))) };
}
