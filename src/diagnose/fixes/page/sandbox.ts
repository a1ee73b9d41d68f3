// Styles the page for the length of one task, so that no frame, observer or script of the page sees it.
import { allRoots, classesOf, nextFrame, queryDeep, tagOf } from '../../../browser/page/nodes.js';
import { rememberScrolls } from '../../../browser/page/scroll-state.js';
import { adopt } from '../../../browser/page/sheets.js';

type Root = Document | ShadowRoot;

const STRONGEST = ':not(#_#_#_#_)';

/** The same selector, more specific than any of a page's. A layer would win too, but adding one lays everything out anew. */
export const overriding = (selector: string): string => `:is(${selector})${STRONGEST}`;

/**
 * A duration of 0 starts no transition, and unlike `none` it cancels none. Only the elements that have one are named, since
 * a rule for all would have every style worked out anew.
 */
function noTransitions(roots: Root[]): string {
  const moving = queryDeep('*', roots).filter((element) => getComputedStyle(element).transitionDuration !== '0s');
  const names = new Set(
    moving.map((element) => [tagOf(element), ...classesOf(element).slice(0, 1)].map(CSS.escape).join('.')),
  );
  const still = `${[...names].map((name) => name + STRONGEST).join()}{transition-duration:0s!important;transition-delay:0s!important}`;
  return `:root{overflow-anchor:none!important}${names.size ? still : ''}`;
}

/** What a layout that came and went would still announce. */
const ECHOES = ['scroll', 'scrollend', 'resize'];

const layOut = () => document.documentElement.getBoundingClientRect();

function muteEchoes(): void {
  const mute = (event: Event) => event.stopImmediatePropagation();
  const quiet = new AbortController();
  for (const target of [window, visualViewport])
    for (const type of ECHOES) target?.addEventListener(type, mute, { capture: true, signal: quiet.signal });
  void nextFrame().then(() => quiet.abort());
}

/** Runs `read` with `css` last in `root`, and then takes it away. */
export type Trial = <T>(css: string, root: Root, read: () => T) => T;

/** `work` must not be asynchronous. */
export function withTrials<T>(work: (trial: Trial) => T): T {
  const roots = allRoots();
  const { scrollBack, isClamped } = rememberScrolls();
  const resume = adopt(noTransitions(roots), roots);
  try {
    return work((css, root, read) => {
      const remove = adopt(css, [root]);
      try {
        return read();
      } finally {
        // Asked while the trial's layout stands, which spares another.
        const mustScroll = isClamped();
        remove();
        if (mustScroll) scrollBack();
      }
    });
  } finally {
    scrollBack();
    layOut();
    resume();
    layOut();
    muteEchoes();
  }
}
