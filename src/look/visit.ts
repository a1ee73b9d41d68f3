import { Tab } from '../browser/tab/tab.js';
import { behaviour } from '../gather/behaviour/behaviour.js';
import { offline } from '../gather/behaviour/offline.js';
import { blockedAssets } from '../gather/blocked/blocked.js';
import type { KeptLook } from '../gather/changes/kept-look.js';
import { addedCss } from '../gather/css/added-css.js';
import { type Gatherer, inStages, type View } from '../gather/gatherer.js';
import { savedPicture } from '../gather/save/save-picture.js';
import { sectionsFor } from '../gather/sections.js';
import type { OtherView } from '../gather/views/view.js';
import type { Revision } from '../sources/revisions.js';
import { Call } from '../util/call.js';
import type { LookHistory } from './history.js';
import type { LookRequest } from './request.js';

/** One call, and what it brings to a tab. */
export interface Visit {
  readonly call: Call;
  readonly request: LookRequest;
  /** The project's folders. */
  readonly roots: string[];
  readonly history: LookHistory;
  /** The project's source as this look began. */
  readonly revision?: Promise<Revision | undefined>;
  /** The other pages that `also` names, which are looked at meanwhile. */
  readonly elsewhere?: Promise<OtherView[]>;
  readonly loadedOn?: View['loadedOn'];
  /** What the `look` steps have seen. */
  readonly toured?: readonly OtherView[];
  /** What `compareWith` names. `design` is a picture file in base64. */
  readonly reference?: { design: string } | { before: KeptLook };
  /** Takes the look in place of the history, when it is made only for another to be compared with. */
  readonly onKept?: (look: KeptLook) => void;
  /** Patterns for the problems to leave out. */
  readonly ignore?: readonly string[];
  /** The reply goes to no host, so it need not fit one. */
  readonly uncut?: boolean;
  /** Nothing of the page is kept when it ends. */
  readonly isLastUse?: boolean;
  /** The caller's own, to which the pipeline adds those that the request asks for. */
  readonly gatherers?: readonly Gatherer[];
}

export function withGatherers(visit: Visit): Visit {
  const { request, gatherers = [] } = visit;
  const { css, saveTo } = request;
  const sections = sectionsFor(request, visit.uncut);
  const asked = [
    request.emulate.includes('offline') ? offline : [],
    css ? addedCss(css) : [],
    saveTo === undefined ? [] : savedPicture(saveTo),
  ].flat();
  return { ...visit, gatherers: inStages([behaviour, blockedAssets, asked, gatherers, sections].flat()) };
}

export async function prepareToRead(tab: Tab, visit: Visit, isFinal = true): Promise<void> {
  for (const gatherer of visit.gatherers ?? []) await gatherer.beforeRead?.({ ...visit, tab, isFinal });
}
