// Runs in the main world, where frameworks leave their records. It reads only those, and hands the app's own objects on
// untouched: even a look at one of their keys could run a proxy's trap.

/** The objects whose own properties are the props and the state. */
export interface Holders {
  name: string;
  props?: unknown;
  state?: unknown;
  /** Vue's `data`, beside what `setup` gave. */
  data?: unknown;
}

interface Fiber {
  tag?: number;
  type?: unknown;
  return?: Fiber | null;
  child?: Fiber | null;
  sibling?: Fiber | null;
  alternate?: Fiber | null;
  stateNode?: { current?: Fiber };
  memoizedProps?: unknown;
  memoizedState?: unknown;
  _debugOwner?: Fiber | null;
  _debugStack?: { stack?: string };
  _debugSource?: object;
  /** A server component's record has these. */
  name?: string;
  props?: unknown;
}

interface Hook {
  memoizedState: unknown;
  queue?: { lastRenderedReducer?: unknown } | null;
  next: Hook | null;
}

interface VueInstance {
  type: unknown;
  vnode?: { ctx?: VueInstance };
  props?: unknown;
  data?: unknown;
  devtoolsRawSetupState?: unknown;
}

const MAX_OWNERS = 40;
const MAX_HOOKS = 200;
const REACT_CLASS = 1;
const LIBRARY = /node_modules/;

/** A data property's value. A getter is not run. */
const own = (object: unknown, key: string): unknown =>
  object ? Object.getOwnPropertyDescriptor(object, key)?.value : undefined;
const textAt = (object: unknown, key: string) => {
  const value = own(object, key);
  return typeof value === 'string' ? value : '';
};
const stemOf = (file: string) => /([^/\\]+)\.\w+$/.exec(file)?.[1] ?? '';

function reactName(type: unknown): string {
  // What `forwardRef` and `memo` wrap.
  const wrapped = own(type, 'render') ?? own(type, 'type');
  return (
    textAt(type, 'displayName') || textAt(type, 'name') || textAt(wrapped, 'displayName') || textAt(wrapped, 'name')
  );
}

/** React keeps two copies of a fiber, and an element may point to the stale one. The way down from the root finds the other. */
function currentOf(fiber: Fiber): Fiber | undefined {
  const line: Fiber[] = [];
  for (let at: Fiber | null | undefined = fiber; at; at = at.return) line.push(at);
  let current: Fiber | null | undefined = line.pop()?.stateNode?.current;
  for (const step of line.reverse()) {
    current = current?.child;
    while (current && current !== step && current !== step.alternate) current = current.sibling;
  }
  return current ?? undefined;
}

/** React keeps no names for them, so they are numbered in the order of the component's code. */
function hooksOf({ memoizedState }: Fiber): Record<string, unknown> {
  const values: unknown[] = [];
  for (let hook = memoizedState as Hook | null, seen = 0; hook && seen < MAX_HOOKS; hook = hook.next, seen++)
    if (hook.queue?.lastRenderedReducer) values.push(hook.memoizedState);
  return Object.fromEntries(values.map((value, at) => [`state ${at + 1}`, value]));
}

/** The first frame is React's own, and the next is whoever wrote the tag. Up to React 18, a library's tags have no source. */
const isAppsTag = ({ _debugStack, _debugSource }: Fiber) =>
  _debugStack ? !LIBRARY.test(String(_debugStack.stack).split('\n', 3)[2] ?? '') : Boolean(_debugSource);

function react(element: Element): Holders | undefined {
  const key = Object.keys(element).find((name) => /^__react(Fiber|InternalInstance)\$/.test(name));
  const tags: Fiber[] = [];
  for (
    let at = key ? (own(element, key) as Fiber | null | undefined) : null;
    at && tags.length < MAX_OWNERS;
    at = at._debugOwner
  )
    tags.push(at);
  const owner = (tags.find(isAppsTag) ?? tags[0])?._debugOwner;
  if (!owner) return undefined;
  if (owner.tag === undefined) return { name: owner.name ?? '', props: owner.props };
  const current = currentOf(owner);
  const state = current && (current.tag === REACT_CLASS ? current.memoizedState : hooksOf(current));
  return { name: reactName(owner.type), props: current?.memoizedProps, state };
}

function vue(element: Element): Holders | undefined {
  const writer = (own(element, '__vnode') as VueInstance['vnode'])?.ctx ?? own(element, '__vueParentComponent');
  const writers: VueInstance[] = [];
  for (let at = writer as VueInstance | undefined; at && writers.length < MAX_OWNERS; at = at.vnode?.ctx)
    writers.push(at);
  const fileOf = ({ type }: VueInstance) => textAt(type, '__file');
  const instance = writers.find((at) => /[/\\]/.test(fileOf(at)) && !LIBRARY.test(fileOf(at))) ?? writers[0];
  if (!instance) return undefined;
  const { type, props, data, devtoolsRawSetupState: state } = instance;
  return { name: textAt(type, 'name') || textAt(type, '__name') || stemOf(fileOf(instance)), props, state, data };
}

/** Svelte keeps props and state in closures, which only its component's own code can read. */
function svelte(element: Element): Holders | undefined {
  const file = textAt(own(own(element, '__svelte_meta'), 'loc'), 'file');
  return file ? { name: stemOf(file) } : undefined;
}

/** The app's component whose code holds the element's tag, in a development build. */
export const componentOf = (element: Element): Holders | undefined => react(element) ?? vue(element) ?? svelte(element);
