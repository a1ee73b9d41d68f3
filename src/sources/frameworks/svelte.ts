import type { Framework, TagRecord } from './framework.js';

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
  __svelte_meta?: { loc?: Place & { char?: number }; parent?: Enclosing };
}

const MAX_BLOCKS = 50;

function useOf(at: Enclosing | undefined): TagRecord[] {
  // Beyond a `render` are the components that show a snippet, and not the one that wrote it.
  for (let blocks = 0; at && at.type !== 'render' && blocks < MAX_BLOCKS; at = at.parent, blocks++)
    if (at.componentTag)
      return [
        { file: at.file, line: at.line, column: at.column + 1, written: { tag: at.componentTag, attributes: {} } },
      ];
  return [];
}

export const svelte: Framework = {
  name: 'Svelte',
  locate(element: Element & Marked) {
    // Svelte's own record is circular, so only parts of it are passed on.
    const { loc: place, parent } = element.__svelte_meta ?? {};
    if (!place) return undefined;
    // Up to Svelte 4, which also records `char`, lines count from 0.
    const line = place.line + Number('char' in place);
    return { tags: [{ file: place.file, line, column: place.column + 1 }, ...useOf(parent)] };
  },
  writersOf(element: Element & Marked, seen) {
    const file = element.__svelte_meta?.loc?.file;
    return file && !seen.has(file) && seen.add(file) ? [{ file }] : [];
  },
};
