import type { CDPSession, Protocol } from 'puppeteer-core';
import { ifGone } from '../../util/swallow.js';

/** Chrome's CSS and DOM domains, which slow a page down. They are on while anyone uses them. */
export class CssDomain {
  /** By id. Chrome announces them as the domain comes on. */
  readonly sheets = new Map<string, Protocol.CSS.CSSStyleSheetHeader>();
  readonly #users = new Set<object>();
  #enabled?: Promise<unknown>;

  constructor(private readonly cdp: CDPSession) {}

  use(user: object): Promise<unknown> {
    const { cdp } = this;
    this.#users.add(user);
    if (this.#enabled) return this.#enabled;
    this.sheets.clear();
    cdp.on('CSS.styleSheetAdded', this.#note);
    return (this.#enabled = Promise.all([cdp.send('DOM.getDocument', { depth: 0 }), cdp.send('CSS.enable')]));
  }

  async release(user: object): Promise<void> {
    const { cdp } = this;
    if (!this.#users.delete(user) || this.#users.size) return;
    this.#enabled = undefined;
    cdp.off('CSS.styleSheetAdded', this.#note);
    await Promise.all([cdp.send('CSS.disable'), cdp.send('DOM.disable')]).catch(ifGone);
  }

  readonly #note = ({ header }: Protocol.CSS.StyleSheetAddedEvent) => this.sheets.set(header.styleSheetId, header);
}
