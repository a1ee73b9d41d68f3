import type { Tab } from '../../browser/tab/tab.js';
import type { Layout } from '../../diagnose/finding.js';
import type { AtHand, Observation } from '../../gather/observation.js';
import type { Picture } from '../../gather/picture/picture.js';
import { toldElsewhere } from '../../util/swallow.js';
import type { LookRequest } from '../request.js';
import type { Visit } from '../visit.js';
import { type EarlyPicture, shootEarly } from './early-picture.js';
import { LastFrame } from './last-frame.js';

/** Two looks with the same value take the same picture of the viewport, and do nothing else to the page. */
function plainPictureOf(request: LookRequest): string | undefined {
  const { screenshot, fullPage, selector, steps, maxDomChars } = request;
  if (!screenshot || fullPage || selector !== undefined || steps.length || maxDomChars === 0) return undefined;
  // A screencast has one pixel for each CSS px.
  if (request.viewport.scale !== 1) return undefined;
  // Added CSS is taken out after its look, so the page no longer shows that picture.
  if (request.css || request.vary.length) return undefined;
  return JSON.stringify({ ...request, include: [], url: '', lastDom: undefined });
}

const waitsLonger = ({ waitFor, delay }: LookRequest) => waitFor !== undefined || !!delay;
const trafficOf = (tab: Tab) => tab.recorder.network.traffic.lastProgress;

/**
 * The picture and the measurements are most of a live look's cost. A page that has painted nothing gives its last ones,
 * and another an early picture.
 */
export class Shortcuts {
  #still?: { frame: LastFrame; picture: string; reading?: number; layout?: Layout; traffic: number };
  #early?: EarlyPicture;

  /** Call when the page is up to date, and is about to be waited for. */
  async prepare(tab: Tab, visit: Visit): Promise<void> {
    const { call, request } = visit;
    const plain = waitsLonger(request) ? undefined : plainPictureOf(request);
    if (this.#still?.picture !== plain || !this.#lastPicture(tab)) this.forget();
    if (plain && !this.#still) this.#early = await call.race(shootEarly(tab, visit)).catch(toldElsewhere);
  }

  async read(tab: Tab, read: (atHand?: AtHand) => Promise<Observation>): Promise<Observation> {
    const [last, reading, early] = [this.#lastPicture(tab), this.#still?.reading, this.#early];
    if (!last) {
      this.forget();
      return read(await early?.());
    }
    const observation = await read({ picture: Promise.resolve(last), layout: this.#still?.layout });
    // The news of a paint comes a moment after the change that it shows.
    const hasSameDom = reading !== undefined && observation.dom?.reading === reading;
    if (this.#lastPicture(tab) && hasSameDom) return observation;
    this.forget();
    const again = await read();
    return Object.freeze({ ...again, announcements: [...observation.announcements, ...again.announcements] });
  }

  /** Watches whether the page goes on showing what a reply has shown. */
  keep(
    tab: Tab,
    { call, request }: Visit,
    { pictures: [picture], dom, layout }: Observation,
    hasFindings: boolean,
  ): void {
    const isResized = request.steps.some(({ action }) => action === 'resize');
    const plain = !isResized && plainPictureOf({ ...request, steps: [] });
    if (this.#still?.frame.picture || !picture || !plain) return;
    this.forget();
    // Findings and differences are traced by their elements, which are let go between calls.
    const isSound = !hasFindings && !layout?.findings.length && !call.gaps.length && request.compareWith === undefined;
    this.#still = {
      layout: isSound ? layout : undefined,
      frame: new LastFrame(tab, picture),
      picture: plain,
      reading: dom?.reading,
      traffic: trafficOf(tab),
    };
  }

  forget(): void {
    this.#still?.frame.stop();
    this.#still = this.#early = undefined;
  }

  #lastPicture(tab: Tab): Picture | undefined {
    return this.#still?.traffic === trafficOf(tab) ? this.#still.frame.picture : undefined;
  }
}
