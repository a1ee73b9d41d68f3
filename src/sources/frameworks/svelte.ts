import type { Framework, Position, TagRecord } from './framework.js';

interface Place {
  file: string;
  line: number;
  column: number;
}

/** From Svelte 5: a block, a component's tag or a snippet's `render` around an element. */
interface Enclosing extends Place {
  type: string;
  componentTag?: string;
  parent?: Enclosing;
}

interface Marked {
  __svelte_meta?: { loc?: Place & { char?: number }; parent?: Enclosing } | null;
}

const MAX_BLOCKS = 200;
const MAX_USES = 12;
/** Enough tags of one file to tell by how many lines a preprocessor has moved all, and the elements looked through for them. */
const [MAX_PEERS, MAX_ELEMENTS] = [30, 3000];

/** Up to Svelte 4, which also records `char`, lines count from 0. */
const positionOf = (place: Place): Position => ({
  line: place.line + Number('char' in place),
  column: place.column + 1,
});

function peersIn(elements: Marked[], file: string): Position[] {
  const places = elements.flatMap(({ __svelte_meta: meta }) => (meta?.loc?.file === file ? positionOf(meta.loc) : []));
  return [...new Map(places.map((at) => [`${at.line}:${at.column}`, at])).values()].slice(0, MAX_PEERS);
}

const recordOf = (place: Place): TagRecord & Place => ({ file: place.file, ...positionOf(place) });

/** The use of the component in `file`, then that of the component which holds that use, and so on. */
function usesOf(file: string, at: Enclosing | undefined) {
  const uses: (TagRecord & Place)[] = [];
  // From a `render` to the tag that was given the snippet, components only show what another wrote.
  let isShown = false;
  for (let blocks = 0; at && blocks < MAX_BLOCKS && uses.length < MAX_USES; at = at.parent, blocks++) {
    if (at.type === 'render') isShown ||= at.file !== file;
    else if (at.componentTag && isShown) isShown = at.file !== file;
    else if (at.componentTag) {
      uses.push({ ...recordOf(at), written: { tag: at.componentTag, attributes: {} } });
      file = at.file;
    }
  }
  return uses;
}

export const svelte: Framework = {
  name: 'Svelte',
  locate(element: Element & Marked) {
    // Svelte's own record is circular, so only parts of it are passed on.
    const { loc: place, parent } = element.__svelte_meta ?? {};
    if (!place) return undefined;
    const tags = [recordOf(place), ...usesOf(place.file, parent)];
    const all: (Element & Marked)[] = [...element.ownerDocument.querySelectorAll('*')].slice(0, MAX_ELEMENTS);
    return { tags: tags.map((tag) => ({ ...tag, peers: peersIn(all, tag.file) })) };
  },
  writersOf(element: Element & Marked, seen) {
    const file = element.__svelte_meta?.loc?.file;
    return file && !seen.has(file) && seen.add(file) ? [{ file }] : [];
  },
};
