import type { Protocol } from 'puppeteer-core';
import type { ElementRef } from '../browser/tab/frames.js';
import type { Tab } from '../browser/tab/tab.js';
import { unnest } from '../util/selectors.js';
import { ifRefused } from '../util/swallow.js';
import { ADDED_CSS_MARK } from './added-css-mark.js';
import { type Block, type Declared, declaredIn, isBrowsers, winnersOf } from './cascade.js';
import type { SourceMaps } from './maps.js';
import type { CssRule, Declaration } from './place.js';
import { type ServedRule, traceRule } from './rule.js';

export type Winner = Omit<Declared, 'longhands'>;

/** How the page knows a stylesheet: by its address, or by the `<style>` that holds it. */
export type SheetName = { url: string } | { owner: ElementRef };

type RuleText = Omit<ServedRule, 'line' | 'column' | 'sheet'>;

/** Which declarations win on an element, and where they were written. */
export class Styles {
  readonly #declared = new Map<string, Promise<Declared[]>>();
  readonly #texts = new Map<string, Promise<ServedRule['sheet'] | undefined>>();

  constructor(
    private readonly tab: Tab,
    private readonly maps: SourceMaps,
  ) {}

  async mediaQueries(): Promise<string[]> {
    await this.tab.css.use(this);
    return (await this.tab.cdp.send('CSS.getMediaQueries')).medias.map(({ text }) => text);
  }

  /** Every declaration that reaches the element, weakest source first. */
  async declared(element: ElementRef): Promise<Declared[]> {
    const key = JSON.stringify([element.frame.world.contextId, element.ref, await this.tab.host.viewport()]);
    const asked = this.#declared.get(key) ?? this.#ask(element);
    this.#declared.set(key, asked);
    return asked;
  }

  async #ask({ frame, ref }: ElementRef): Promise<Declared[]> {
    const { cdp } = this.tab;
    const [{ backendNodeId }] = await Promise.all([frame.world.nodeOf(ref), this.tab.css.use(this)]);
    const {
      nodeIds: [nodeId = 0],
    } = await cdp.send('DOM.pushNodesByBackendIdsToFrontend', { backendNodeIds: [backendNodeId] });
    return declaredIn(await cdp.send('CSS.getMatchedStylesForNode', { nodeId }));
  }

  /** The author's, by longhand property, weakest source first. */
  async winners(element: ElementRef): Promise<Map<string, Winner>> {
    const declared = await this.declared(element);
    return winnersOf(declared.filter((at) => !isBrowsers(at.source) && !at.declaration.name.startsWith('--')));
  }

  async ruleOf(source: Block, declarations: Declaration[]): Promise<CssRule> {
    if (typeof source === 'string') return { origin: source, declarations };
    const { selectorList, style, styleSheetId = '', layers = [], nestingSelectors = [] } = source.rule;
    const own = selectorList.selectors[source.matchingSelectors[0] ?? 0];
    // Declarations under a nested at-rule have no selector but that of the rule around them.
    const [selector = selectorList.text, ...parents] = own?.range ? [own.text, ...nestingSelectors] : nestingSelectors;
    const range = own?.range ?? style.range;
    if (isBrowsers(source)) return { origin: "browser's own", selector, declarations };
    const position = range && { line: range.startLine + 1, column: range.startColumn + 1 };
    const rule = { selector, parents, declarations, layers: layers.map(({ text }) => text) };
    return this.#ruleAt(rule, styleSheetId, position);
  }

  /** A rule that does not match, so Chrome lists it for no element. It is number `at` of `count` with its selector in the sheet. */
  async unmatchedRule(rule: RuleText, name: SheetName | undefined, at: number, count: number): Promise<CssRule> {
    const header = name && (await this.#headerOf(name));
    if (!header) return this.#ruleAt(rule);
    const { styleSheetId, startLine, startColumn } = header;
    const found = await this.tab.cdp
      .send('CSS.getLocationForSelector', { styleSheetId, selectorText: rule.selector })
      .catch(ifRefused);
    const range = found?.ranges.length === count ? found.ranges[at] : undefined;
    // This range counts from the start of the document that holds the sheet.
    const position = range && {
      line: range.startLine - startLine + 1,
      column: range.startColumn - (range.startLine === startLine ? startColumn : 0) + 1,
    };
    return this.#ruleAt(rule, styleSheetId, position);
  }

  /** The text of a sheet that the page's scripts may not read. */
  async textAt(url: string): Promise<string | undefined> {
    const header = await this.#headerOf({ url });
    return header && (await this.#sheet(header.styleSheetId))?.text;
  }

  dispose(): Promise<void> {
    // Sheets get other ids when the domain next comes on.
    this.#declared.clear();
    return this.tab.css.release(this);
  }

  async #ruleAt(rule: RuleText, styleSheetId = '', position?: Pick<ServedRule, 'line' | 'column'>): Promise<CssRule> {
    const sheet = await this.#sheet(styleSheetId);
    const unplaced = { selector: unnest(rule.selector, rule.parents), declarations: rule.declarations };
    if (sheet?.text.startsWith(ADDED_CSS_MARK)) return { ...unplaced, origin: 'css argument' };
    return sheet && position ? traceRule(this.maps, { ...rule, ...position, sheet }) : unplaced;
  }

  async #headerOf(name: SheetName): Promise<Protocol.CSS.CSSStyleSheetHeader | undefined> {
    await this.tab.css.use(this);
    const headers = [...this.tab.css.sheets.values()];
    if ('url' in name) return headers.find(({ sourceURL, isInline }) => sourceURL === name.url && !isInline);
    const { backendNodeId } = await name.owner.frame.world.nodeOf(name.owner.ref);
    return headers.find(({ ownerNode }) => ownerNode === backendNodeId);
  }

  async #sheet(styleSheetId: string): Promise<ServedRule['sheet'] | undefined> {
    if (!this.#texts.has(styleSheetId)) this.#texts.set(styleSheetId, this.#readSheet(styleSheetId).catch(ifRefused));
    return this.#texts.get(styleSheetId);
  }

  async #readSheet(styleSheetId: string): Promise<ServedRule['sheet'] | undefined> {
    const { cdp } = this.tab;
    const header = this.tab.css.sheets.get(styleSheetId);
    if (!header) return undefined;
    const [{ text }, owner] = await Promise.all([
      cdp.send('CSS.getStyleSheetText', { styleSheetId }),
      header.ownerNode ? cdp.send('DOM.describeNode', { backendNodeId: header.ownerNode }) : undefined,
    ]);
    const attributes = owner?.node.attributes ?? [];
    const idAt = attributes.indexOf('data-vite-dev-id');
    // A <style> that a script made has the document's URL, but no place in it.
    const isInjected = owner?.node.localName === 'style' && !header.isInline;
    return {
      text,
      url: isInjected || header.isConstructed ? '' : header.sourceURL,
      offset: header.isInline ? header.startLine : undefined,
      mapUrl: header.sourceMapURL || undefined,
      file: idAt < 0 ? undefined : attributes[idAt + 1],
    };
  }
}
