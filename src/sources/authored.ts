import type { SourceFile } from './search.js';

const VENDORED =
  /(^|\/)(node_modules|bower_components|vendors?|third[-_]party|(styles?|s?css|assets|static|public)\/libs?)\/|(^|\/)_?normalize\.(s?css|less|styl)$/;
const BUILT = /(^|\/)(dist|build|_site|\.[\w-]+)\/|[.-]min\.\w+$|\.rtl\.css$|\.gen(erated)?\./;
/** A framework's sources, copied in whole. A folder with only its name may hold the project's overrides. */
const COPIED_PACKAGE = /(^|\/)(bootstrap|bulma|foundation|font-?awesome)((-sites)?\/(scss|sass|less)|-v?\d[\w.-]*)\//i;
/** A licence's banner, a compiler's mark, or a line that no person wrote. */
const MADE_BY_A_TOOL = /\/\*!|sourceMappingURL=|@generated|do not edit|auto-?generated/i;
const LONGEST_RULES = /^(?:[^\n{]*\{){20}/m;

const isCopied = (path: string) => VENDORED.test(path) || COPIED_PACKAGE.test(path);

/** Whether a tool has made this file, from the project's own or from nothing. */
export const isBuilt = ({ path, text, isIgnored = false }: SourceFile): boolean =>
  !isCopied(path) &&
  (isIgnored || BUILT.test(path) || (path.endsWith('.css') && (MADE_BY_A_TOOL.test(text) || LONGEST_RULES.test(text))));

/** Whether the project's author writes this file, rather than a library's or a build. */
export const isAuthored = (file: SourceFile): boolean => !isCopied(file.path) && !isBuilt(file);
