import querystring from 'node:querystring';
import { type LocalFrame, seenFromTop } from '../../browser/tab/frames.js';
import type { Tab } from '../../browser/tab/tab.js';
import type { PageFinding } from '../../diagnose/finding.js';
import type { Witness } from '../../diagnose/rule.js';
import { ruleOf } from '../../diagnose/rules/index.js';
import { overhang } from '../../layout/tree.js';
import type { Call } from '../../util/call.js';
import { heightOf, ROUNDING, shift, toRect, widthOf } from '../../util/geometry.js';
import { memoize } from '../../util/memoize.js';
import { goOnWithout, ifRefused } from '../../util/swallow.js';
import { whileStill } from '../picture/hold.js';
import { picturePage } from '../picture/in-page.js';
import type { Picture } from '../picture/picture.js';
import { pictureIsBlank, screenshot } from '../picture/screenshot.js';

// What a rule cannot tell from inside the page: pixels, and what the network brought.

/** Each costs a scroll and a screenshot. */
const MAX_SCROLLED_TO = 4;
const SVG_START = 2000;

export interface Setting {
  frame: LocalFrame;
  showsOverlay: boolean;
  /** The look's own picture of the viewport, if it takes one. */
  picture?: Promise<Picture | undefined>;
}

async function svgAt({ recorder }: Tab, url: string): Promise<string | undefined> {
  if (url.startsWith('data:')) {
    const [type = '', data = ''] = url.split(/,(.*)/s);
    if (!type.includes('svg')) return undefined;
    return type.endsWith('base64') ? Buffer.from(data, 'base64').toString() : querystring.unescape(data);
  }
  const exchange = recorder.network.exchanges.findLast((at) => at.url === url);
  if (!(exchange?.mime ?? url).includes('svg')) return undefined;
  const response = await exchange?.cdp.send('Network.getResponseBody', { requestId: exchange.id }).catch(ifRefused);
  return Buffer.from(response?.body ?? '', response?.base64Encoded ? 'base64' : 'utf8').toString('utf8', 0, SVG_START);
}

/** The contrast in each finding's patch that is on screen, from one picture. */
async function contrastsInView(tab: Tab, call: Call, { frame, picture }: Setting, findings: readonly PageFinding[]) {
  const page = picturePage(tab.world());
  const [fromTop, view] = await Promise.all([seenFromTop(tab, frame), page.view()]);
  const patches = findings.flatMap((finding) =>
    finding.patch ? { finding, rect: toRect(fromTop.box(finding.patch.box)) } : [],
  );
  const inView = patches.filter(({ rect }) => overhang(rect, view) <= ROUNDING);
  const shot = inView.length ? ((await picture)?.data ?? (await screenshot(tab, call))) : undefined;
  const contrasts = shot
    ? await page.contrastsIn(
        shot,
        view,
        inView.map(({ rect, finding }) => ({ rect, ink: finding.patch?.ink })),
      )
    : [];
  return new Map(inView.map(({ finding }, at) => [finding, contrasts[at]]));
}

function contrastAfterScrolling(tab: Tab, call: Call, frame: LocalFrame, { ref, box, patch }: PageFinding) {
  return whileStill(tab, async (hold) => {
    const page = picturePage(tab.world());
    const corner = await picturePage(frame.world).centre(hold.in(frame.world), ref);
    const rect = shift(toRect(patch?.box ?? box), { x: corner.x - box[0], y: corner.y - box[1] });
    const [shot, view] = await Promise.all([screenshot(tab, call), page.view()]);
    const onScreen = { left: 0, top: 0, right: widthOf(view), bottom: heightOf(view) };
    return overhang(rect, onScreen) <= ROUNDING ? (await page.contrastsIn(shot, onScreen, [{ rect }]))[0] : undefined;
  });
}

/** The findings of one frame that their rules stand by, one of each cause. */
export async function confirmFindings(
  tab: Tab,
  call: Call,
  setting: Setting,
  findings: readonly PageFinding[],
): Promise<PageFinding[]> {
  const inView = memoize(() => contrastsInView(tab, call, setting, findings));
  let scrolls = 0;
  const contrastOf = async (finding: PageFinding) => {
    const seen = await inView(undefined);
    if (seen.has(finding)) return seen.get(finding);
    if (!finding.patch?.worthScrolling || setting.frame.owner || ++scrolls > MAX_SCROLLED_TO) return undefined;
    // The look's own picture must be taken before the page is scrolled.
    await setting.picture;
    return contrastAfterScrolling(tab, call, setting.frame, finding);
  };
  const causes = new Set<string>();
  const confirmed: PageFinding[] = [];
  for (const finding of findings) {
    const witness: Witness = {
      showsOverlay: setting.showsOverlay,
      allows: (url) => tab.allows(url),
      pictureIsBlank: () => pictureIsBlank(tab, call),
      svgAt: (url) => svgAt(tab, url),
      contrastInPatch: () => contrastOf(finding).catch(goOnWithout('pixels of a text')),
    };
    if (finding.cause && causes.has(finding.cause)) continue;
    if ((await ruleOf(finding.kind).confirm?.(finding, witness)) === false) continue;
    if (finding.cause) causes.add(finding.cause);
    confirmed.push(finding);
  }
  return confirmed;
}
