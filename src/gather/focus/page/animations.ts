import { elementOf, type Ref } from '../../../browser/page/refs.js';
import { allRules } from '../../../browser/page/style-rules.js';

/** The longhands that both ends set. Where an end leaves one out, the element's own value stands in. */
function setAtBothEnds(keyframes: CSSKeyframesRule): string[] {
  const setAt = (key: string) =>
    ([...keyframes.cssRules] as CSSKeyframeRule[])
      .filter(({ keyText }) => keyText.split(', ').includes(key))
      .flatMap(({ style }) => [...style]);
  const last = setAt('100%');
  return setAt('0%').filter((name) => last.includes(name));
}

/** The CSS animations in effect on an element: running, or holding their last frame. */
export const animationsOn = (element: Element): CSSAnimation[] =>
  Element.prototype.getAnimations
    .call(element)
    .filter((at) => at instanceof CSSAnimation)
    .filter(({ effect }) => effect?.getComputedTiming().progress !== null);

/** The longhands that an animation takes over wholly, each with its name. */
export function animated(ref: Ref): [longhand: string, animation: string][] {
  const element = elementOf(ref);
  const names = animationsOn(element).map(({ animationName }) => animationName);
  if (!names.length || /add|accumulate/.test(getComputedStyle(element).animationComposition)) return [];
  const defined = allRules().rules.filter((rule) => rule instanceof CSSKeyframesRule);
  return names.flatMap((name) => {
    // Of several with one name it is not known which counts, so all must agree.
    const [first = [], ...others] = defined.filter((rule) => rule.name === name).map(setAtBothEnds);
    return first.filter((at) => others.every((other) => other.includes(at))).map((at): [string, string] => [at, name]);
  });
}
