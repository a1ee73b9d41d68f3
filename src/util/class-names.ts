// Tells the names that say what an element is from those that say how it looks, or that will not last. Pure.

/** These change with the next build. */
const GENERATED =
  /^(css|sc|jsx|svelte|emotion|radix|reka|headlessui|base-ui|ember|mui|makeStyles)-|^astro-[a-z\d]{8}$|^(_r_|:|«|jss\d|v-\d)|-v-\d+(-|$)|\d{5}|[a-f\d]{12}|(\d[a-z]+){3}/i;
/** Vite's plugin scopes Svelte's styles by it in development. */
const OF_SVELTE = /^s-(?=.*[A-Z])[\w-]{12}$/;
const isGenerated = (name: string) => GENERATED.test(name) || OF_SVELTE.test(name);
/** A CSS module's name lasts until its file is edited. */
const OF_MODULE = /^_.+_[a-z\d]{5}_\d+$|__(?=\w*[\dA-Z])[\w-]{5,6}(__|$)/;
/** The other patterns of modules, whose hash is of the file's path. */
const HASHED = /-module(__|--)|[_-](?=[\w-]{0,5}[A-Z])(?=[\w-]{0,5}\d)[\w-]{4,6}$/;
/** Mantine's own hashes, beside which it writes a name. */
const OF_MANTINE = /^m_[\da-f]{6,8}$|^__m__-/;
/** These change with the next click. */
const STATE = /^(active|show|open|focus|hover)$/i;
/** What a script leaves where it lacked a name. */
const LEAKED = /^(undefined|null|false)$/;

const anyOf = (words: string) => `(?:${words.trim().split(/\s+/).join('|')})`;

/** Tailwind's and Bootstrap's families in which any value makes a utility. */
const FAMILY = anyOf(`
  [mp][trblxyse]? [whdz] (?:min-)?v[wh] gap space text bg col flex items justify align self rounded border font min-[wh] max-[wh]
  whitespace overflow overscroll shadow ring opacity leading tracking shrink grow basis inset translate rotate scale
  transition duration ease animate cursor pointer-events backdrop-blur blur divide aspect grid-(?:cols|rows|flow)
  line-clamp underline fw fs lh float`);
/** These also start the names of things, as in `top-bar` and `select-plan`, so the value decides. */
const SHARED_FAMILY = anyOf(`
  top right bottom left start end size order row row-span content place-\\w+ object select list table outline resize
  break box fill stroke from via to delay origin appearance touch snap scroll-[mp][trblxy]? caption decoration position
  fade-(?:in|out) zoom-(?:in|out) columns g[xy]? auto-(?:cols|rows)`);
const VALUE = anyOf(`
  \\d+ [a-z]+-\\d+0 px full auto none hidden all center start end between around top bottom left right cover contain
  fixed relative absolute current transparent words normal border disc decimal inside unstyled text fit min max fr`);
const WORD = anyOf(`
  flex grid block inline inline-(?:flex|block|grid) contents hidden relative absolute fixed sticky static isolate
  visible invisible border rounded shadow ring outline truncate underline no-underline italic uppercase lowercase
  capitalize antialiased transition transform grow shrink group peer sr-only tabular-nums clearfix dark`);
/** A project may put a short prefix such as `tw-` on all of them. */
const UTILITY = new RegExp(`^(?:[a-z]{2}-)?(?:${FAMILY}-.+|${SHARED_FAMILY}-${VALUE}|${WORD})$`);
/** MUI's classes for a variant, and for the bases that most components share. */
const MUI_LOOK =
  /^Mui(?:Paper|Box|ButtonBase|Typography|Stack|Grid|SvgIcon)-|^Mui\w+-(?:color|size|variant|text|contained|outlined|elevation|gutters|padding|align|full|root--)/;

// Plain names only, so that a selector passes through masking and Puppeteer's parser unchanged.
const isPlain = (name: string) => /^[a-z_][\w-]{0,39}$/i.test(name) && !/^(sk-|eyJ)/.test(name);

/** As React's `useId` and its like give them, which differ from one render to another. */
export const isMadeUpId = (id: string): boolean => /_r_\w+_|:r\w+:|«r\w+»|^(radix|reka|headlessui|base-ui)-/i.test(id);

/** Emotion's class for an element's styles, or that of styled-components. */
export const isOfCssInJs = (name: string): boolean => /^css-|^(?=.*[A-Z])[a-zA-Z]{5,7}$/.test(name);
export const isStable = (name: string): boolean =>
  isPlain(name) && !isGenerated(name) && !OF_MANTINE.test(name) && !STATE.test(name) && !LEAKED.test(name);
export const outlastsEdits = (name: string): boolean => !isGenerated(name) && !OF_MODULE.test(name);
/** A build has made it up, so no source may be given it. */
export const isOfBuild = (name: string): boolean =>
  !isUtility(name) && (!outlastsEdits(name) || isOfCssInJs(name) || HASHED.test(name));
export const isUtility = (name: string): boolean => UTILITY.test(name) || MUI_LOOK.test(name);

const CLASS_IN_SELECTOR = /\.((?:\\[\da-f]{1,6} ?|\\.|[\w-]|[^\0-~])+)/gi;

const unescaped = (name: string) =>
  name.replace(/\\(?:([\da-f]{1,6}) ?|(.))/gi, (_, code?: string, sign = '') =>
    code ? String.fromCodePoint(Math.min(parseInt(code, 16), 0x10ffff)) : String(sign),
  );

/** The classes that a selector names, as a class attribute would spell them. */
export const classesIn = (selector: string): string[] =>
  [...selector.matchAll(CLASS_IN_SELECTOR)].map(([, name = '']) => unescaped(name));
