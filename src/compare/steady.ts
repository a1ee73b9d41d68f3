// Takes out of a text what differs from one run, machine or build to the next. Pure.

const HOST = String.raw`(?:(?:[\w-]+\.)*localhost|\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:.]+\])`;
const ORIGIN = new RegExp(
  String.raw`(?:https?|wss?)(?::\/\/|%3A%2F%2F)${HOST}(?![\w.-]*\w)(?:(?::|%3A)\d+)?|(?<![\w.-])${HOST}:\d{2,5}\b`,
  'gi',
);

export const withoutOrigins = (text: string): string => text.replace(ORIGIN, '');

/** A bundler's hash has digits or capitals among its letters, which a word such as `settings` has not. */
const isHash = (part: string) => /\d/.test(part) || /.[A-Z].*[A-Z]|^[A-Z].*[A-Z]/.test(part);

const UNSTEADY: [RegExp, string][] = [
  [/\b[a-f\d]{8}(-[a-f\d]{4}){3}-[a-f\d]{12}\b/gi, '*'],
  [/\d{4}-\d\d-\d\d(T[\d:.]+Z?)?|\b\d\d?:\d\d:\d\d(\.\d+)?/g, '*'],
  [/\b\d+(\.\d+)? ?(ms|s)\b/g, '*'],
  // A line and a column.
  [/(?<=\.[a-z]{1,6}(\?[^\s:]{0,100})?)(:\d+){1,2}/gi, ''],
  // What keeps a cache away.
  [/(?<=[?&](t|v|_|ts|cb|hash|rev|_rsc)=)[^\s&#:]*/g, '*'],
  [/\b0\.\d{6,}|\d{9,}|\b(?=[a-f]*\d)(?=\d*[a-f])[a-f\d]{8,}\b/gi, '*'],
  // The class names of CSS Modules, Emotion, styled-components and Svelte.
  [
    /(?<=\b_[a-z][\w-]{0,60})_[a-z\d]{5}_\d+\b|(?<=[a-z]__)(?=\w*[\dA-Z])[\w-]{5,6}\b|(?<=\b(css|sc|svelte|jsx)-)\w+/g,
    '*',
  ],
];

/** Equal for two tellings of one problem. It is worked out anew on each run, and never stored. */
export function steady(text: string): string {
  const firstLine = withoutOrigins(text).trim().split('\n', 1)[0] ?? '';
  const unhashed = firstLine.replace(
    /(?<=[\w~][.-])[\w-]{8}(?=\.(m?js|css|woff2?|png|jpe?g|svg|webp|avif)\b)/g,
    (part) => (isHash(part) ? '*' : part),
  );
  return UNSTEADY.reduce((rest, [pattern, to]) => rest.replace(pattern, to), unhashed);
}
