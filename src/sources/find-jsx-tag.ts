// The tag of an element, for the versions of React that record no stack.
import { only } from '../util/only.js';
import { tagsOf, withText } from './find-tag.js';
import type { Position, TagIdentity } from './frameworks/framework.js';
import type { Origin } from './maps.js';
import type { Tag } from './parse/markup.js';
import { lineOffsets, positionAt, type SourceFile } from './search.js';

const isElementName = (name: string) => /^[a-z][\w-]*$/.test(name);

/** A component may be imported under any name. What a tag gives as plain text, the element has as a prop. */
const mayBe = ({ name, attributes }: Tag, written: TagIdentity) =>
  (name === written.tag || name === 'svelte:element' || (!isElementName(name) && !isElementName(written.tag))) &&
  ['id', 'name'].every((key) => !(key in attributes) || attributes[key] === written.attributes[key]);

/** The tag at a recorded place. A plugin may add or drop lines above the code first, so `peers` must all fit the same move. */
export async function findMovedTag(
  file: SourceFile,
  written: TagIdentity,
  place: Position,
  peers: Position[],
  isSeldomMoved = false,
): Promise<Position | undefined> {
  const tags = await tagsOf(file);
  const [lines, starts] = [lineOffsets(file.text), new Map(tags.map((tag) => [tag.offset, tag]))];
  const tagAt = (line: number, column: number) => {
    const offset = (lines[line - 1] ?? NaN) + column - 1;
    return offset < (lines[line] ?? Infinity) ? starts.get(offset) : undefined;
  };
  const fitting = lines.flatMap((_, at) => {
    const [tag, moved] = [tagAt(at + 1, place.column), place.line - at - 1];
    return tag && mayBe(tag, written) && peers.every(({ line, column }) => tagAt(line - moved, column)) ? tag : [];
  });
  const unmoved = fitting.find((at) => isSeldomMoved && at === tagAt(place.line, place.column));
  const tag = unmoved ?? only(fitting) ?? withText(fitting, written.text);
  return tag && positionAt(file.text, tag.offset);
}

/** The tag with just these props, in a file that may not hold it. Of several, the file alone. */
export async function findByProps(
  file: SourceFile,
  written: TagIdentity,
  props: string[],
): Promise<Origin | undefined> {
  const listed = (names: string[]) => String(names.filter((name) => !/^(key|ref|children)$/.test(name)).sort());
  const fitting = (await tagsOf(file)).filter(
    (tag) =>
      mayBe(tag, written) &&
      (!tag.props ||
        (listed(tag.props) === listed(props) &&
          Object.entries(tag.attributes).every(([key, value]) => key === 'key' || written.attributes[key] === value))),
  );
  const named = fitting.filter(({ name }) => name === written.tag);
  const tags = named.length ? named : fitting;
  const tag = only(tags) ?? withText(tags, written.text);
  return tags.length ? { ...file, ...(tag && positionAt(file.text, tag.offset)) } : undefined;
}
