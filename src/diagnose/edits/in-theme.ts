// A variable that the dark theme has forgotten is given its value there, which mends all that use it.
import { type Declared, selectorOfBlock } from '../../sources/cascade.js';
import { writtenRule } from '../../sources/rule.js';
import { textIn } from '../../sources/splice.js';
import type { Tracing } from '../../sources/tracing.js';
import { blend, toHex } from '../../util/colour.js';
import type { Fix } from '../fixes/diagnosis.js';
import { spaceBefore } from './in-styles.js';
import type { Placement } from './placement.js';

/** A name by its shade means the same colour in any theme, and so does one for what lies on a brand's colour. */
const OF_ONE_COLOUR = /white|black|light|dark|invers|\bon-|brand|\d/;
const OF_ROLE = /\b(bg|background|surface|text|fg|foreground)\b/;
/** A surface of its own stands out from a dark page by so much white. */
const RAISED = 0.1;

const isForDark = ({ source }: Declared) =>
  typeof source !== 'string' &&
  [selectorOfBlock(source), ...(source.rule.media ?? []).map(({ text }) => text)].some((text) => /dark/.test(text));

/** `--bg` of `--bg-hover`. */
const familyOf = (name: string) => name.replace(/(?<=\w)-[^-]*$/, '');

function valueFor(property: string, hex: string): string {
  const [red = 0, green = 0, blue = 0] = hex.match(/[\da-f]{2}/g)?.map((part) => parseInt(part, 16)) ?? [];
  return property === 'color' ? hex : toHex(blend([255, 255, 255, RAISED], [red, green, blue]));
}

/** `winner` gives the first patient the colour that `fix` changes first. `ofRoots` is what the root and the body declare. */
export async function inDarkTheme(
  { styles, project }: Tracing,
  { set, patients: [patient] }: Fix,
  winner: Declared | undefined,
  ofRoots: () => Promise<Declared[]>,
): Promise<Placement[] | undefined> {
  const [property = '', hex = ''] = Object.entries(set)[0] ?? [];
  const [, name] = /^var\((--[\w-]+)\)$/.exec(winner?.declaration.value ?? '') ?? [];
  if (!patient || !name || !OF_ROLE.test(name) || OF_ONE_COLOUR.test(name) || !/^#[\da-f]{6}$/.test(hex))
    return undefined;
  const declared = await ofRoots();
  const own = declared.filter(({ declaration }) => declaration.name === name);
  const ofDark = declared.filter((at) => isForDark(at) && at.declaration.name.startsWith('--'));
  const relative = ofDark.findLast((at) => familyOf(at.declaration.name) === familyOf(name)) ?? ofDark.at(-1);
  if (!relative || !own.length || own.some(isForDark)) return undefined;
  const { declaration } =
    (await writtenRule(project, await styles.ruleOf(relative.source, [relative.declaration]))) ?? {};
  if (!declaration) return undefined;
  const value = valueFor(property, hex);
  const text = `${textIn(declaration).endsWith(';') ? '' : ';'}${spaceBefore(declaration) || ' '}${name}: ${value};`;
  return [
    {
      isForAllWidths: true,
      reaches: [{ ref: patient.ref, selector: 'body', set: { [name]: value }, where: {} }],
      write: () => [{ ...declaration, start: declaration.end, text }],
    },
  ];
}
