// The conditions under which `vary` tries a page.
import { posix } from 'node:path';
import { emulateMedia } from '../../browser/tab/emulate.js';
import { PRESETS, type Viewport } from '../../browser/tab/viewport.js';
import { pageApi } from '../../browser/tab/world.js';
import type { PageFinding } from '../../diagnose/finding.js';
import { type FindingKind, ruleOf } from '../../diagnose/rules/index.js';
import { scan } from '../../project/scan.js';
import type { Occasion, Setting } from '../gatherer.js';
import { resizeTo, settleAfterResize } from '../other-sizes.js';
import type { HoldId } from '../picture/page/stillness.js';
import type { Variation } from './names.js';
import type * as Api from './page/api.js';

const inPage = pageApi<typeof Api>('views');

/** Chrome's own, in px. */
const FONT_SIZES = { standard: 16, fixed: 13 };

export interface Condition {
  viewport?: Viewport;
  /** Which weak faults are ones that a person would mind, and not the way in which a sound page gives way. */
  minds: (finding: PageFinding) => boolean;
  /** The kinds that even a sound page has under it. */
  excuses?: FindingKind[];
  /**
   * Puts it on the page, or says why the page has no such state. It gives the setting under which the page would load so,
   * if there is one. What it does through `hold` undoes itself.
   */
  apply?(occasion: Occasion, hold: HoldId): Promise<string | Setting | void>;
  undo?(occasion: Occasion): Promise<unknown>;
}

const atSize = (viewport: Viewport): Condition => ({
  viewport: { ...viewport, scale: 1 },
  minds: ({ kind, needsSameWidth }) => !needsSameWidth && ruleOf(kind).variesWithWidth,
});
const NOT_TURNED = {
  turned: undefined,
  already: 'The page runs right to left already.',
  'by script':
    "The page's component library takes its direction from a script, so it cannot be turned from outside. Switch it in a step.",
  'by stylesheet':
    "The page's stylesheet is built for left to right alone, as bootstrap.css is. Look at it with its right-to-left build.",
};

const FOR_RTL = /[.-]rtl(?=(\.min)?\.css$)/;
const twinnedIn = (roots: readonly string[]) =>
  [...scan(roots).files.values()].flatMap(({ path }) =>
    FOR_RTL.test(path) ? posix.basename(path).replace(FOR_RTL, '') : [],
  );

const isLost = ({ kind }: PageFinding) => kind === 'hidden' || kind === 'container-overflow';

export const CONDITIONS: Record<Variation, Condition> = {
  // Most rows that wrap on a phone are meant to.
  mobile: { ...atSize(PRESETS.mobile), excuses: ['stray-wrap'] },
  // A tablet is nearly as wide as such a page is laid out.
  tablet: { ...atSize(PRESETS.tablet), excuses: ['missing-viewport-meta'] },
  desktop: atSize(PRESETS.desktop),
  dark: {
    minds: ({ kind, needsSameWidth }) => kind === 'lost-contrast' && !needsSameWidth,
    async apply({ tab, call, request }, hold) {
      const page = inPage(tab.world());
      const before = await page.darkness();
      await emulateMedia(tab.cdp, { ...request, colorScheme: 'dark' });
      await settleAfterResize(tab, call);
      if (before.isMostly || (await page.hasDarkened(before))) return { colorScheme: 'dark' };
      if (await page.switchToDark(hold, before)) return;
      return 'The page has no dark theme that can be turned on from outside: neither prefers-color-scheme nor a class or an attribute of its stylesheets makes it dark. If a script switches it, do that in a step.';
    },
    undo: ({ tab, request }) => emulateMedia(tab.cdp, request),
  },
  rtl: {
    minds: isLost,
    // Text loses its background only where a script had placed that, as it does a tab's marker.
    excuses: ['invisible-text'],
    apply: async ({ tab, roots }, hold) =>
      NOT_TURNED[await inPage(tab.world()).turnRightToLeft(hold, twinnedIn(roots))],
  },
  'long-text': {
    minds: (finding) => isLost(finding) || finding.kind === 'wrapped-label',
    apply: ({ tab }, hold) => inPage(tab.world()).lengthenText(hold),
  },
  'large-text': {
    minds: isLost,
    // Icons and tick boxes in px stay as they are, and so leave the middle of their lines. A column in px holds fewer words.
    excuses: ['misaligned', 'crowded'],
    // The browser's own setting also moves the breakpoints that are in em, as it does for a person who has changed it.
    async apply({ tab, request }, hold) {
      const size = await inPage(tab.world()).rootFontSize();
      await tab.cdp.send('Page.setFontSizes', {
        fontSizes: { standard: 2 * FONT_SIZES.standard, fixed: 2 * FONT_SIZES.fixed },
      });
      await resizeTo(tab, request.viewport);
      await inPage(tab.world()).setRootFontSize(hold, 2 * size);
    },
    undo: ({ tab }) => tab.cdp.send('Page.setFontSizes', { fontSizes: FONT_SIZES }),
  },
};
