// One more state of a page, in the same reply.
import { framesOf } from '../../browser/tab/frames.js';
import type { Viewport } from '../../browser/tab/viewport.js';
import type { Layout, PageFinding } from '../../diagnose/finding.js';
import { Tracing } from '../../sources/tracing.js';
import { asLensError } from '../../util/errors.js';
import { heightOf, intersect, toRect } from '../../util/geometry.js';
import { BUDGET } from '../../util/limits.js';
import type { ChangesData } from '../changes/section.js';
import { explainFindings } from '../findings/explain.js';
import { readFindings } from '../findings/read.js';
import type { Occasion } from '../gatherer.js';
import { whileStill } from '../picture/hold.js';
import { picturePage } from '../picture/in-page.js';
import type { Picture } from '../picture/picture.js';
import { shootViewport } from '../picture/screenshot.js';

/** What was seen under a condition, at a `look` step, or on another page. */
export interface OtherView {
  name: string;
  url?: string;
  /** It is one of `vary`. */
  isCondition?: boolean;
  findings: readonly PageFinding[];
  changes?: ChangesData;
  errors: string[];
  picture?: Picture;
  /** Of another page, to be masked too. */
  secrets?: readonly string[];
}

export const failedView = (name: string, error: unknown): OtherView => {
  const { code, message } = asLensError(error);
  return { name, findings: [], errors: [`Not looked at: [${code}] ${message}`] };
};

export const isWorthAPicture = ({ findings, changes, errors }: OtherView): boolean =>
  [findings, errors, changes?.introduced ?? []].flat().length > 0;

export const asViewPicture = (picture: Picture, name: string): Picture => ({
  ...picture,
  area: undefined,
  caption: `view ${name}`,
});

interface Reading {
  name: string;
  viewport: Viewport;
  /** Picks the findings to tell, or gives a view that stands in place of this one. */
  choose?: (layout: Layout) => Promise<PageFinding[] | OtherView>;
  /** A sound view needs no picture. */
  isPicturedIfSound?: boolean;
  /** Takes a condition off the page. An edit is then tried on the plain page too. */
  undo?: () => Promise<void>;
}

/** Measures the page as it is now, and pictures and explains what is wrong with it. */
export async function readView(
  occasion: Occasion,
  { name, viewport, choose, isPicturedIfSound, undo }: Reading,
): Promise<OtherView> {
  const { tab, call, request, roots, uncut } = occasion;
  const frames = await framesOf(tab);
  const tracing = new Tracing(tab, call, roots);
  try {
    return await whileStill(tab, async (hold) => {
      const layout = await readFindings(tab, call, { frames, mobile: viewport.mobile, showsOverlay: false });
      const found = choose ? await choose(layout) : layout.findings;
      if ('name' in found) return found;
      const [worst] = found;
      const isOutOfView = async ({ box }: PageFinding) =>
        heightOf(intersect(toRect(box), await picturePage(frames[0].world).view())) <= 0;
      if (worst && !worst.frame && !isPicturedIfSound && (await isOutOfView(worst)))
        await picturePage(frames[0].world).reveal(hold.in(frames[0].world), worst.ref);
      const picture =
        request.screenshot && (worst || isPicturedIfSound)
          ? asViewPicture(await shootViewport(tab, call, viewport), name)
          : undefined;
      const findings = await explainFindings(
        {
          tab,
          call,
          request: { viewport },
          observation: { frames },
          tracing,
          undo,
          room: uncut ? undefined : BUDGET.viewFindings,
        },
        found,
      );
      return { name, findings, errors: [], picture };
    });
  } finally {
    await tab.whenRestored(tracing.styles.dispose());
  }
}
