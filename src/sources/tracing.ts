import { parseStack } from '../browser/record/stack.js';
import type { ElementRef } from '../browser/tab/frames.js';
import { pageScript } from '../browser/tab/page-scripts.js';
import type { Tab } from '../browser/tab/tab.js';
import { pageApi } from '../browser/tab/world.js';
import { viteBaseIn } from '../project/paths.js';
import type { Call } from '../util/call.js';
import { RESERVE, TIME } from '../util/limits.js';
import { goOnWithout, ifCallEnded } from '../util/swallow.js';
import { within } from '../util/waiting.js';
import { askMarkers } from './ask-markers.js';
import { winnersFor } from './cascade.js';
import { sourceOfElement } from './element.js';
import type { Marker, TagIdentity } from './frameworks/framework.js';
import { createLoader } from './loader.js';
import { SourceMaps } from './maps.js';
import { namedPlace } from './named-place.js';
import type * as Api from './page/api.js';
import type { CssRule, ElementSource, Place, Source } from './place.js';
import { Project } from './project.js';
import { Styles } from './styles.js';
import { traceLocation, type Tracer, untraced } from './text.js';
import { type WrittenTag, writtenTags } from './written-tags.js';

const inPage = pageApi<typeof Api>('sources');

type Kind = 'frames' | 'elements' | 'rules';

const NO_PROJECT =
  'No project folder is known, so nothing was traced to its files. Start VibeLens with --root DIR, or set VIBELENS_ROOT.';

export function projectOf(tab: Tab, roots: readonly string[], onNoRoot?: () => void): Project {
  const bases = () => tab.recorder.network.exchanges.flatMap(({ url }) => viteBaseIn(url) ?? []);
  return new Project(roots, { bases, onNoRoot });
}

/** From symptom to source. Each lookup may give nothing. */
export class Tracing {
  readonly styles: Styles;
  readonly project: Project;
  readonly #maps: SourceMaps;
  /** Apart, so that a script's map that never comes does not cost the findings their rules. */
  readonly #left: Record<Kind, number> = { frames: TIME.sources, elements: TIME.sources, rules: TIME.sources };
  /** Lookups that run side by side spend their time once. */
  readonly #busy = new Map<Kind, { lookups: number; since: number }>();

  constructor(
    private readonly tab: Tab,
    private readonly call: Call,
    roots: readonly string[],
  ) {
    this.project = projectOf(tab, roots, () => call.aside(NO_PROJECT));
    this.#maps = new SourceMaps(createLoader(tab), this.project, (selector) =>
      askMarkers(tab, 'ownerOfRule', selector),
    );
    this.styles = new Styles(tab, this.#maps);
  }

  readonly frame: Tracer = async (frame) => {
    const traced = await this.#bounded('frames', async () => ({ origin: await this.#maps.originOf(frame) }));
    return traced ? traced.origin : untraced(frame);
  };

  /** A dev server's `file:line:column`, or the first of a stack's frames that is the app's, relative to the project. */
  async place(given: string | undefined): Promise<Place | undefined> {
    if (!given) return undefined;
    if (/^\s+at /.test(given)) return traceLocation(this.frame, parseStack(given));
    return namedPlace(this.project, given);
  }

  async element(element: ElementRef): Promise<Source | undefined> {
    return (await this.elementAndUse(element)).source;
  }

  /** Where an element was written, and where the component that holds it is used. */
  async elementAndUse(element: ElementRef): Promise<ElementSource> {
    return (await this.#bounded('elements', () => this.#trace(element, sourceOfElement))) ?? {};
  }

  /** The tags that make an element, from its own outwards, as far as the project's author wrote them. */
  async tags(element: ElementRef): Promise<WrittenTag[]> {
    return (await this.#bounded('elements', () => this.#trace(element, writtenTags))) ?? [];
  }

  /** The author's declaration that gives an element this property. */
  cause(element: ElementRef, property: string): Promise<CssRule | undefined> {
    return this.#bounded('rules', async () => {
      const [winner] = winnersFor(await this.styles.winners(element), property);
      return winner && this.styles.ruleOf(winner.source, [winner.declaration]);
    });
  }

  async #trace<T>(
    { frame: { world }, ref }: ElementRef,
    find: (maps: SourceMaps, marker: Marker, identity: TagIdentity, pageUrl: string) => Promise<T>,
  ): Promise<T> {
    const { cdp } = this.tab;
    const [{ backendNodeId }, identity] = await Promise.all([world.nodeOf(ref), inPage(world).readTag(ref)]);
    const { object } = await cdp.send('DOM.resolveNode', { backendNodeId });
    const functionDeclaration = `function () { ${pageScript('markers')}; return bundle.markerOf(this) }`;
    const { result } = await cdp.send('Runtime.callFunctionOn', {
      objectId: object.objectId,
      functionDeclaration,
      returnByValue: true,
      silent: true,
    });
    return find(this.#maps, (result.value ?? {}) as Marker, identity, identity.documentUrl);
  }

  async #bounded<T>(kind: Kind, work: () => Promise<T>): Promise<T | undefined> {
    const { call } = this;
    const busy = this.#busy.get(kind) ?? { lookups: 0, since: performance.now() };
    this.#busy.set(kind, busy);
    busy.lookups++;
    const ms = call.allow(this.#left[kind] - (performance.now() - busy.since), RESERVE.tracing);
    const lookUp = async () => ({ value: await work().catch(goOnWithout(`source of ${kind}`)) });
    const result = ms > 0 ? await within(ms, call.race(lookUp())).catch(ifCallEnded) : undefined;
    if (!--busy.lookups && this.#busy.delete(kind)) this.#left[kind] -= performance.now() - busy.since;
    if (!result && !call.signal.aborted)
      call.aside('Tracing to source ran out of time, so some places are missing or are as served.');
    return result?.value;
  }
}
