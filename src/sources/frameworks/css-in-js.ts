// styled-components and Emotion, on React. They record no place for a style, so it is found from the tags that use it.
import { classesIn } from '../../util/class-names.js';
import type { Framework } from './framework.js';
import { type Fiber, fiberOf, hintOf, writerOf } from './react.js';

/** A class that stands for more styles than this is not traced. Each is looked up, to see whether all are one. */
const MAX_USERS = 8;

function isGenerated(className: string): boolean {
  const sheets = document.querySelectorAll<HTMLStyleElement>('style[data-styled],style[data-emotion]');
  return [...sheets].some(({ sheet }) =>
    [...(sheet?.cssRules ?? [])].some(({ cssText }) => cssText.includes(className)),
  );
}

/** What gives an element its style: a styled component, or a prop on one tag. Emotion names equal styles alike. */
function styleOf(fiber: Fiber): unknown {
  const { type, memoizedProps: props = {}, _debugSource: source, _debugStack: made } = writerOf(fiber) ?? fiber;
  const isOwnTags = 'css' in props || 'sx' in props;
  return isOwnTags ? (made?.stack?.split('\n', 4).join() ?? (source ? JSON.stringify(source) : fiber)) : type;
}

export const cssInJs: Framework = {
  name: 'CSS-in-JS',
  ownerOfRule(selector) {
    const [name = ''] = classesIn(selector);
    const className = `.${name}`;
    if (!name || !isGenerated(className)) return undefined;
    const fibers = [...document.getElementsByClassName(name)].flatMap((at) => fiberOf(at) ?? []);
    const users = [...new Map(fibers.map((fiber) => [styleOf(fiber), fiber])).values()];
    if (users.length > MAX_USERS) return undefined;
    return { users: users.map(hintOf), selector: selector.replaceAll(className, '&') };
  },
};
