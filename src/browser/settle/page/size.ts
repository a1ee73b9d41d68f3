// Keeps the page's scripts from hearing that its size has changed, for as long as it is tried at other sizes.
import { wrap } from './patch.js';

const { apply, construct } = Reflect;
const frame = globalThis.requestAnimationFrame?.bind(globalThis);
/** What another size also brings: the page moves under the mouse, scrolls, and hides what has focus. */
const EVENTS =
  'resize orientationchange scroll scrollend blur focusout mouseover mouseout mouseenter mouseleave pointerover pointerout pointerenter pointerleave';

let isHidden = false;

const guard = (event: Event) => isHidden && event.isTrusted && event.stopImmediatePropagation();

/** Listeners run in the order in which they came, so the guards go in before the page's own. */
export function watchSize(): void {
  for (const type of EVENTS.split(' '))
    for (const target of [window, visualViewport])
      target?.addEventListener(type, guard, { capture: true, passive: true });
  const guarding: ProxyHandler<(...args: unknown[]) => unknown> = {
    apply(target, list: MediaQueryList, args: unknown[]) {
      EventTarget.prototype.addEventListener.call(list, 'change', guard, true);
      return apply(target, list, args);
    },
  };
  for (const name of ['addListener', 'addEventListener']) wrap(MediaQueryList.prototype, name, guarding);
  const onchange = Object.getOwnPropertyDescriptor(MediaQueryList.prototype, 'onchange') ?? {};
  wrap(onchange, 'set', guarding);
  Object.defineProperty(MediaQueryList.prototype, 'onchange', onchange);
  for (const name of ['ResizeObserver', 'IntersectionObserver'])
    wrap(window, name, {
      construct(target, [callback, ...rest]: unknown[], newTarget) {
        const guarded =
          typeof callback === 'function'
            ? new Proxy(callback, { apply: (own, self, args) => isHidden || (apply(own, self, args) as unknown) })
            : callback;
        return construct(target, [guarded, ...rest], newTarget) as object;
      },
    });
}

/** The news of the page's own size, once that is back, takes two frames to pass. */
export async function hideSize(hidden: boolean): Promise<void> {
  if (!hidden) await new Promise((resolve) => frame(() => frame(resolve)));
  isHidden = hidden;
}
