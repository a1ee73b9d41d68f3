import { LOAD } from '../../util/limits.js';

/** Of texts that differ only in their numbers, as a counter's do, the first ones and the latest are kept. */
const MAX_ALIKE = 3;

const withoutNumbers = (text: string) => text.replace(/\d+/g, '0');

/** `texts` with one more, each once, and the oldest dropped when there is no room. */
export function withAnnouncement(texts: readonly string[], text: string): string[] {
  const others = texts.filter((other) => other !== text);
  const pattern = withoutNumbers(text);
  const alike = others.filter((other) => withoutNumbers(other) === pattern);
  const outdated = alike.length >= MAX_ALIKE ? alike.at(-1) : undefined;
  return [...others.filter((other) => other !== outdated), text].slice(-LOAD.announcements);
}
