// A package's file need not be byte for byte the CDN's, which minifies and builds, so a hash must not turn it away.
import { CDN_URL } from '../../../util/cdn-hosts.js';

type Tag = HTMLScriptElement | HTMLLinkElement;

const HASHED = 'script[integrity][src]';

/** The tags that had a hash, which may be hidden just now. */
const seen = new WeakSet<Tag>();

const addressOf = (tag: Tag) => ('src' in tag ? tag.src : tag.href);

/** Hides the hash of each script in the markup while its request starts. The parser lets observers run first. */
function waiveInMarkup(): void {
  const later = setTimeout.bind(window);
  const observer = new MutationObserver(() => {
    for (const tag of document.querySelectorAll<Tag>(HASHED)) {
      const { integrity } = tag;
      if (seen.has(tag) || !CDN_URL.test(addressOf(tag))) continue;
      seen.add(tag);
      tag.removeAttribute('integrity');

      // A framework that hydrates the tag expects it as it was served.
      later(() => tag.setAttribute('integrity', integrity));
    }
  });
  observer.observe(document, { childList: true, subtree: true });
  document.addEventListener('DOMContentLoaded', () => observer.disconnect());
}

/** A link, or a tag that a script adds, has asked before any observer runs. If its file came and was turned away, a copy loads it. */
function retryWithoutHash(event: Event): void {
  const tag = event.target;
  if (!event.isTrusted || !(tag instanceof HTMLScriptElement || tag instanceof HTMLLinkElement)) return;
  if (!(tag.integrity || seen.has(tag)) || !CDN_URL.test(addressOf(tag))) return;
  const answers = performance.getEntriesByName(addressOf(tag)) as PerformanceResourceTiming[];
  if (!answers.some((at) => at.responseStatus === 200)) return;
  event.stopImmediatePropagation();
  const copy = document.createElement(tag.localName);
  for (const { name, value } of tag.attributes) if (!/^(integrity$|id$|on)/.test(name)) copy.setAttribute(name, value);
  for (const type of ['load', 'error']) copy.addEventListener(type, () => tag.dispatchEvent(new Event(type)));
  tag.after(copy);
}

export function waiveIntegrity(): void {
  waiveInMarkup();
  addEventListener('error', retryWithoutHash, true);
}
