// The few measurements that we need of each font, out of a package that is too large to ship.
import { createRequire } from 'node:module';

function genericOf({ familyName, category }) {
  if (category === 'serif' || category === 'monospace') return category;
  return /\b(serif|slab)\b/i.test(familyName) && !/sans/i.test(familyName) ? 'serif' : 'sans-serif';
}

export function typefaceTable() {
  const { entireMetricsCollection } = createRequire(import.meta.url)('@capsizecss/metrics/entireMetricsCollection');
  const rows = Object.values(entireMetricsCollection).map((font) => {
    const inEm = (length) => Math.round((1000 * length) / font.unitsPerEm) / 1000;
    return [
      font.familyName.toLowerCase().replace(/[^a-z\d]/g, ''),
      {
        generic: genericOf(font),
        width: inEm(font.xWidthAvg),
        boldWidth: inEm((font.variants?.[700] ?? font).xWidthAvg),
        ascent: inEm(font.ascent),
        descent: inEm(Math.abs(font.descent)),
        lineGap: inEm(font.lineGap),
      },
    ];
  });
  return JSON.stringify(rows);
}
