// Runs in an isolated world, which neither a strict CSP nor the page's patches to built-ins can reach.
import { type PageApi, WORLD_GLOBAL } from '../model/page-api.js';
import { audit } from './audit.js';
import { endTiles, paint, rescale, startTiles } from './canvas.js';
import { isVisible } from './dom.js';
import { explain, frameOrigin, identify } from './explain.js';
import { facts } from './facts.js';
import { aim, choose, coverAt, focus, prepareField, scrollingStopped, scrollIntoView } from './input.js';
import { layout, selectorsAt, snapshot } from './layout.js';
import { diff } from './pixel-diff.js';
import { elementOf, refOf } from './refs.js';
import { sanitize, setFrameContent } from './sanitize.js';
import { reveal, scrollCentre, scroller, scrollToShot } from './scrolling.js';
import { selectorOf } from './selector.js';
import { finishMotion, hold, release, restless } from './stillness.js';
import { readStorage, writeStorage } from './storage.js';
import { containerQueries, describeParts, placeParts, sample } from './sweep.js';
import { nearest, query } from './targets.js';

const api: PageApi = {
  ...{ facts, sanitize, setFrameContent, layout, snapshot, selectorsAt, explain, identify, frameOrigin },
  ...{ hold, release, restless, finishMotion, reveal, scroller, scrollToShot, scrollCentre },
  ...{ startTiles, paint, endTiles, rescale, diff },
  ...{ query, nearest, aim, coverAt, prepareField, choose, focus, scrollIntoView, scrollingStopped },
  ...{ sample, containerQueries, describeParts, placeParts, audit, readStorage, writeStorage },
  isVisible: (ref) => isVisible(elementOf(ref)),
  selectorOf: (ref) => selectorOf(elementOf(ref)),
};

Object.assign(globalThis, { [WORLD_GLOBAL]: { ...api, refOf, elementOf } });
