// Pages for the rules: a fault's culprit is always #x, and a sound page gives no finding.
export const WORDS = 'The quick brown fox jumps over the lazy dog and keeps on running far into the night.';
export const STYLE = `<style>
  body { margin: 0; font: 16px/1.4 sans-serif }
  .card { width: 200px; border: 1px solid }
  .rel { position: relative } .abs { position: absolute } .hide { overflow: hidden } .nowrap { white-space: nowrap }
  .row { display: flex } .row > * { flex: none } .fill { position: absolute; inset: 0 }
</style>`;
export const PHONE = { viewport: 'mobile', delay: 0, screenshot: false, maxDomChars: 0 };

/** No findings count as silence only on a page that was measured to its end. */
export async function measuredFindings(h, html, args) {
  const { report, look } = await h.reply(h.add(html), { ...PHONE, ...args });
  expect(look.observation.layout?.complete).toBe(true);
  return report.findings ?? [];
}
