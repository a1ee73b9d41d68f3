// The line of a styled-components or Emotion rule: from a tag that has its class, through imports, to the style.
import { posix } from 'node:path';
import { only } from '../util/only.js';
import { firstOwnTag } from './element.js';
import { bare, tidy } from './find-rule.js';
import type { SourceHint } from './frameworks/framework.js';
import type { Origin, SourceMaps } from './maps.js';
import type { Styled } from './parse/styled.js';
import type { Declaration } from './place.js';
import type { Project } from './project.js';
import type { SourceFile } from './search.js';

/** Names followed for one rule: a component, those that it extends, their mixins, and the index files between. */
const MAX_NAMES = 40;
const ENDINGS = ['.tsx', '.ts', '.jsx', '.js', '/index.tsx', '/index.ts', '/index.jsx', '/index.js'];

/** A relative import, or one by the usual alias for the folder of the sources. */
async function imported(project: Project, from: string, name: string): Promise<SourceFile | undefined> {
  const sources = /^(.*\/)?src\//.exec(from)?.[0] ?? '';
  const stem = /^[@~]\//.test(name)
    ? sources + name.slice(2)
    : name.startsWith('.') && posix.join(posix.dirname(from), name);
  if (!stem) return undefined;
  // TypeScript's files are imported by the name of what they compile to.
  for (const ending of ENDINGS) {
    const file = await project.at(stem.replace(/\.[jt]sx?$/, '') + ending);
    if (file) return file;
  }
}

/** The rule among all the styles that the tag at `place` draws on. */
export async function findStyledAt(
  project: Project,
  { path, text, line, column }: Origin,
  selector: string,
  { name, value }: Declaration,
): Promise<Origin | undefined> {
  const { bindingsOf, COMPUTED, stylesOfTag } = await import('./parse/styled.js');
  const own = text !== undefined && line && stylesOfTag({ path, text }, line, column);
  if (!own) return undefined;
  const styles: [SourceFile, Styled][] = [[{ path, text }, own]];
  const seen = new Set<string>();
  for (const [file, { references }] of styles)
    for (const reference of references) {
      const key = `${file.path} ${reference.name} ${reference.member}`;
      if (seen.has(key) || seen.add(key).size > MAX_NAMES) continue;
      for (const binding of bindingsOf(file, reference)) {
        const source = 'from' in binding ? await imported(project, file.path, binding.from) : file;
        if (source) styles.push([source, 'from' in binding ? { rules: [], references: [binding.reference] } : binding]);
      }
    }
  const fitting = styles.flatMap(([file, { rules }]) =>
    rules.flatMap(({ selectors, declarations }) => {
      const values = declarations.filter((written) => written.name === name).map((written) => bare(written.value));
      // In an object, a number stands for px.
      const same = values.some((written) => [written, `${written}px`].includes(bare(value)));
      const at = selectors.find(({ full }) => full.map(tidy).includes(tidy(selector)));
      const fits = same || values.some((written) => written.includes(COMPUTED));
      return at && fits ? { path: file.path, line: at.line, same } : [];
    }),
  );
  const rule = only(fitting) ?? only(fitting.filter(({ same }) => same));
  const file = only([...new Set(fitting.map((at) => at.path))]);
  return rule ? { path: rule.path, line: rule.line } : file === undefined ? undefined : { path: file };
}

/** The place that all the users of a generated class agree on. */
export async function findStyled(
  maps: SourceMaps,
  users: SourceHint[],
  selector: string,
  declaration: Declaration,
): Promise<Origin | undefined> {
  const places: (Origin | undefined)[] = [];
  for (const user of users) {
    const tag = await firstOwnTag(maps, user);
    places.push(tag && (await findStyledAt(maps.project, tag, selector, declaration)));
  }
  const [first] = places;
  if (!first || places.some((place) => place?.path !== first.path)) return undefined;
  return places.every((place) => place?.line === first.line) ? first : { path: first.path };
}
