// The properties that a pseudo-element, or a visited link, does not take.

const HIGHLIGHT =
  /^(color|background(-color)?|text-(decoration|shadow|underline|emphasis).*|-webkit-text-.*|fill|stroke.*|caret-color)$/;
const CUE =
  /^(color|background.*|font.*|line-height|opacity|outline.*|ruby-position|text-(combine|decoration|shadow|wrap).*|visibility|white-space.*)$/;
const COLOURS =
  /^(.*color|all|background|border.*(?<!width|style|radius)|outline|column-rule|fill|stroke|text-(decoration|emphasis)|-webkit-text-stroke)$/;
const WRITING = /^(direction|text-orientation|writing-mode)$/;

const REFUSALS: [pseudo: RegExp, refuses: (property: string) => boolean, why: string][] = [
  [/^:visited$/, (name) => !COLOURS.test(name), 'for privacy, :visited can change only colours'],
  [
    /^::(selection|highlight|target-text|search-text|(grammar|spelling)-error)/,
    (name) => !HIGHLIGHT.test(name),
    'a highlight takes only colours, text decorations and text shadows',
  ],
  [/^::cue/, (name) => !CUE.test(name), '::cue takes only fonts, colours, backgrounds and outlines'],
  [/^::first-line$/, (name) => WRITING.test(name), '::first-line cannot change the direction of writing'],
  [/^::first-letter$/, (name) => name === 'content', '::first-letter cannot replace its text'],
  [
    /^::placeholder$/,
    (name) => WRITING.test(name) || /^(vertical-align|.*baseline.*|initial-letter)$/.test(name),
    "a placeholder follows its field's own direction and alignment",
  ],
];

export const whyRefused = (pseudo: string, property: string): string | undefined =>
  property.startsWith('--')
    ? undefined
    : REFUSALS.find(([kind, refuses]) => kind.test(pseudo) && refuses(property))?.[2];
