/** The px values that width conditions compare with. */
export function thresholdsIn(conditions: string[]): number[] {
  const features = conditions.flatMap((text) => text.match(/\([^()]*(width|inline-size)[^()]*\)/g) ?? []);
  const lengths = features.flatMap((feature) => [...feature.matchAll(/([\d.]+)(px|r?em)/g)]);
  return [...new Set(lengths.map(([, amount, unit]) => Number(amount) * (unit === 'px' ? 1 : 16)))];
}
