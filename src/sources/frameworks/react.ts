import { parseStack } from '../../browser/record/stack.js';
import { type Framework, type Position, type SourceHint, type TagRecord, type Writer, writtenAs } from './framework.js';

type Props = Record<string, unknown>;

interface ComponentType {
  displayName?: string;
  name?: string;
  /** What `forwardRef` and `memo` wrap. */
  render?: ComponentType;
  type?: ComponentType;
}

export interface Fiber {
  /** From React 19. */
  _debugStack?: { stack?: string };
  /** Up to React 18. Some build tools shift its line. */
  _debugSource?: { fileName: string; lineNumber: number; columnNumber: number };
  _debugOwner?: Fiber;
  /** A server component's record names these without the underscore. */
  debugStack?: { stack?: string };
  owner?: Fiber;
  name?: string;
  type?: ComponentType;
  memoizedProps?: Props;
  child?: Fiber;
  sibling?: Fiber;
}

interface ReactElement {
  $$typeof?: symbol;
  _debugStack?: object;
  _source?: object;
  _owner?: Fiber;
  props?: Props;
}

/** A library such as Radix puts ten or twenty components of its own between the app's tag and the element. */
const MAX_OWNERS = 40;
/** The heading, React's own frame and the writer's, with room to spare. */
const STACK_LINES = 5;
const MAX_TEXT = 3000;
/** Props looked through for the element that a component cloned. */
const MAX_PROPS = 200;
/** Enough tags of one file to tell by how many lines all were moved, and the fibers looked through for them. */
const MAX_PEERS = 30;
const MAX_FIBERS = 1000;

const nameOf = (type?: ComponentType): string | undefined =>
  type && (type.displayName || type.name || nameOf(type.render ?? type.type));

/** The element among `props` that was made by the same call as `fiber`. */
function originalOf(fiber: Fiber, props?: Props): ReactElement | undefined {
  const made = fiber._debugStack ?? fiber._debugSource;
  const values = made
    ? Object.values(props ?? {})
        .flat()
        .slice(0, MAX_PROPS)
    : [];
  for (const value of values as (ReactElement | undefined)[]) {
    if (!value?.$$typeof) continue;
    if ((value._debugStack ?? value._source) === made) return value;
    if (values.length < MAX_PROPS) values.push(...[value.props?.children].flat().slice(0, MAX_PROPS));
  }
}

/** The component in whose code the tag stands. */
export function writerOf(fiber: Fiber): Fiber | undefined {
  let owner = fiber._debugOwner ?? fiber.owner;
  // A component that clones its child, as `asChild` does, becomes the owner of a tag that it did not write.
  for (let clones = 0; clones < MAX_OWNERS; clones++) {
    const original = originalOf(fiber, owner?.memoizedProps);
    if (!original) break;
    owner = original._owner;
  }
  // What `memo` wraps has no tag of its own.
  const wrapper = owner?._debugOwner;
  return wrapper?.type?.type && wrapper.type.type === owner?.type ? wrapper : owner;
}

/** The places of the tags from the same file that the fiber's owner shows. */
function peersOf(fiber: Fiber): Position[] {
  const peers = new Map<string, Position>();
  const near = [fiber._debugOwner ?? fiber];
  for (const { _debugSource: source, child, sibling } of near) {
    if (source && source.fileName === fiber._debugSource?.fileName)
      peers.set(`${source.lineNumber}:${source.columnNumber}`, {
        line: source.lineNumber,
        column: source.columnNumber,
      });
    if (peers.size >= MAX_PEERS) break;
    if (near.length < MAX_FIBERS) near.push(...[child, sibling].flatMap((next) => next ?? []));
  }
  return [...peers.values()];
}

/** Compiled JSX names its file, even for a React that drops the name. */
function fileIn(code: unknown): string | undefined {
  const literal = typeof code === 'function' && /\bfileName: ("(?:[^"\\]|\\["\\])*")/.exec(String(code))?.[1];
  return literal ? (JSON.parse(literal) as string) : undefined;
}

/** The React of Next 14's App Router, and 19.0, record no place. The tag is most likely in its owner's file. */
function fileOfOwner(fiber: Fiber): string | undefined {
  const { type, memoizedProps } = writerOf(fiber) ?? {};
  const file = fileIn(type?.render ?? type?.type ?? type);
  // A function that the owner was given may have made the element.
  return Object.values(memoizedProps ?? {}).some((prop) => (fileIn(prop) ?? file) !== file) ? undefined : file;
}

function recordOf(fiber: Fiber): TagRecord {
  const { _debugSource: source, type, memoizedProps: props } = fiber;
  const stack = (fiber._debugStack ?? fiber.debugStack)?.stack;
  if (stack) return { stack: String(stack).slice(0, MAX_TEXT).split('\n', STACK_LINES).join('\n') };
  // Emotion wraps a tag that has a `css` prop in a component of its own.
  const given = (props?.__EMOTION_TYPE_PLEASE_DO_NOT_USE__ as Fiber['type'] | string) ?? type;
  const written = writtenAs(typeof given === 'string' ? given : nameOf(given), props);
  const names = Object.keys(props ?? {}).filter((name) => !name.startsWith('__EMOTION'));
  const known = { written, props: names.slice(0, MAX_PROPS) };
  if (!source) return { ...known, file: fileOfOwner(fiber) };
  const { fileName: file, lineNumber: line, columnNumber: column } = source;
  return { ...known, file, line, column, peers: peersOf(fiber) };
}

export function fiberOf(element: Element): Fiber | undefined {
  const key = Object.keys(element).find((name) => name.startsWith('__reactFiber$'));
  return key ? (Reflect.get(element, key) as Fiber) : undefined;
}

export function hintOf(fiber: Fiber): SourceHint {
  const fibers: Fiber[] = [];
  for (let at: Fiber | undefined = fiber; at && fibers.length < MAX_OWNERS; at = writerOf(at)) fibers.push(at);
  return { tags: fibers.map(recordOf), component: nameOf(fibers[1]?.type) ?? fibers[1]?.name };
}

export const react: Framework = {
  name: 'React',
  locate(element) {
    const fiber = fiberOf(element);
    return fiber && hintOf(fiber);
  },
  writersOf(element, seen) {
    const writers: Writer[] = [];
    for (let at = fiberOf(element), owner; at && writers.length < MAX_OWNERS && (owner = writerOf(at)); at = owner) {
      if (seen.has(owner.type ?? owner.name)) break;
      seen.add(owner.type ?? owner.name);
      const { stack = '', file = parseStack(stack)[1]?.url } = recordOf(at);
      writers.push({ name: nameOf(owner.type) ?? owner.name, file });
    }
    return writers;
  },
};
