import type { Problem } from '../report/problems.js';
import { accessibility } from './accessibility/section.js';
import { briefChanges, changes } from './changes/section.js';
import { focus } from './focus/section.js';
import { type Asked, dataOf, type Gathered } from './gatherer.js';
import { keyboard } from './keyboard/section.js';
import { network } from './network/section.js';
import { performanceSection } from './performance/section.js';
import { responsive } from './responsive/section.js';
import type { Section } from './section.js';
import { views } from './views/section.js';

/** In the order of the reply. */
export const SECTIONS = [
  focus,
  views,
  responsive,
  changes,
  keyboard,
  performanceSection,
  accessibility,
  network,
] as const;

const ALL: readonly Section[] = SECTIONS;

/** A reader with no limit, such as `check`, has no use for what comes unasked. */
export function sectionsFor(request: Asked, uncut = false): Section[] {
  const isAsked = (section: Section) => section.askedBy?.(request) ?? request.include.includes(section.name);
  return ALL.flatMap((section) => (isAsked(section) ? section : section === changes && !uncut ? briefChanges : []));
}

/** What `check` lists of the sections that were read. */
export const sectionProblems = (gathered: readonly Gathered[]): Problem[] =>
  ALL.flatMap((section) => {
    const data = dataOf(gathered, section);
    return data === undefined ? [] : (section.toProblems?.(data) ?? []);
  });
