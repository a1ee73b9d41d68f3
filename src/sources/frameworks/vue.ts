import { type Framework, type TagRecord, type Writer, writtenAs } from './framework.js';

/** `ctx` is the component whose template holds the tag, which for slot content is not its parent. */
interface VNode {
  type?: unknown;
  ctx?: Component;
  el?: Element;
  props?: Record<string, unknown>;
}

interface Component {
  type?: { __file?: string; __name?: string; name?: string };
  vnode?: VNode;
  subTree?: VNode;
}

interface Marked {
  __vnode?: VNode;
  __vueParentComponent?: Component;
}

/** A library's component, such as a link, may be a few of its own deep. */
const MAX_OWNERS = 20;

/** Naive UI, Ant Design and TDesign register their components with a letter before the name. */
const PREFIXES = ['N', 'A', 'T'];

const hyphenated = (name: string) => name.replace(/\B[A-Z]/g, '-$&').toLowerCase();

/** The tag that uses a component. By convention it has the name of the file, or the name that Nuxt gives it. */
function useOf({ type = {}, vnode }: Component, element: Element): TagRecord {
  const names = [/([^/\\]+)\.\w+$/.exec(type.__file ?? '')?.[1], type.__name, type.name].flatMap((name) => name ?? []);
  // Nuxt puts the names of its folders first.
  const route = /\/components\/(.+\/.+)\.vue$/.exec(type.__file ?? '')?.[1];
  if (route) names.push(route.replace(/(?:^|[/-])(.)/g, (_, first: string) => first.toUpperCase()));
  if (type.name && !type.__file) names.push(...PREFIXES.map((prefix) => prefix + type.name));
  // A component named Button is not written <button>.
  const aliases = [...names, ...names.map(hyphenated).filter((name) => name.includes('-'))];
  return {
    file: vnode?.ctx?.type?.__file,
    written: { ...writtenAs(names[0], vnode?.props), aliases },
    isRoot: vnode?.el === element,
  };
}

/** The component whose template holds an element's tag. After an update, Vue may mark a component's root with the use of it. */
function writerOf({ __vnode: marked, __vueParentComponent: host }: Marked): Component | undefined {
  const own = typeof marked?.type === 'string' ? marked : host?.subTree;
  return own?.ctx ?? host;
}

export const vue: Framework = {
  name: 'Vue',
  locate(element: Element & Marked) {
    let owner = writerOf(element);
    const tags: TagRecord[] = [{ file: owner?.type?.__file }];
    for (; owner && tags.length < MAX_OWNERS; owner = owner.vnode?.ctx) tags.push(useOf(owner, element));
    return tags.some(({ file }) => file) ? { tags } : undefined;
  },
  writersOf(element: Element & Marked, seen) {
    const writers: Writer[] = [];
    for (let owner = writerOf(element); owner && !seen.has(owner.type); owner = owner.vnode?.ctx) {
      seen.add(owner.type);
      writers.push({ file: owner.type?.__file });
    }
    return writers;
  },
};
