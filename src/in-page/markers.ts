// Runs in the main world, the only one that sees the properties that frameworks put on elements in development.
import type { Marker } from '../model/page-api.js';

interface Fiber {
  _debugStack?: { stack?: string };
  _debugSource?: { fileName: string; lineNumber: number; columnNumber?: number };
  _debugOwner?: Fiber;
  /** A server component's record names these without the underscore. */
  debugStack?: { stack?: string };
  owner?: Fiber;
  name?: string;
  type?: { displayName?: string; name?: string };
}

interface Marked {
  __svelte_meta?: { loc?: { file: string; line: number; column: number } };
  __vueParentComponent?: { type?: { __file?: string } };
}

function fromReact(fiber: Fiber): Marker {
  const stacks: string[] = [];
  // An element made by a library's component belongs to whoever used that component.
  for (let at: Fiber | undefined = fiber; at && stacks.length < 6; at = at._debugOwner ?? at.owner)
    stacks.push(String((at._debugStack ?? at.debugStack)?.stack ?? '').slice(0, 3000));
  const { _debugOwner: owner, _debugSource: source } = fiber;
  return { stacks, file: source?.fileName, component: owner?.type?.displayName ?? owner?.type?.name ?? owner?.name };
}

export function markerOf(element: Element & Marked): Marker {
  const key = Object.keys(element).find((name) => name.startsWith('__reactFiber$'));
  if (key) return fromReact(Reflect.get(element, key) as Fiber);
  // The rest of Svelte's record is circular.
  const place = element.__svelte_meta?.loc;
  if (place) return { file: place.file, line: place.line, column: place.column + 1 };
  return { file: element.__vueParentComponent?.type?.__file };
}
