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
  /** `ctx` is the component whose template holds the element, which for slot content is not its parent. */
  __vnode?: { ctx?: { type?: { __file?: string } } };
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

/** How many elements of the document could have come from the same written tag as this one, itself included. */
function countAlike(element: Element): number {
  if (element.getRootNode() !== document) return Infinity;
  const isNamed = ({ id, classList }: Element) => Boolean(id || classList.length);
  const fits = (other: Element) =>
    isNamed(other) === isNamed(element) &&
    [...other.classList].every((name) => element.classList.contains(name)) &&
    [...other.attributes].every(
      ({ name, value }) => !/^(id|name|alt|data-test.*)$/.test(name) || element.getAttribute(name) === value,
    );
  return [...document.getElementsByTagName(element.localName)].filter(fits).length;
}

export function markerOf(element: Element & Marked): Marker & { alike?: number } {
  const key = Object.keys(element).find((name) => name.startsWith('__reactFiber$'));
  if (key) return fromReact(Reflect.get(element, key) as Fiber);
  // The rest of Svelte's record is circular.
  const place = element.__svelte_meta?.loc;
  if (place) return { file: place.file, line: place.line, column: place.column + 1 };
  const file = (element.__vnode?.ctx ?? element.__vueParentComponent)?.type?.__file;
  return file ? { file } : { alike: countAlike(element) };
}
