export interface Breakpoint {
  /** A framework's name for it, or else the project's media query for what is narrower, if it has one. */
  name: string;
  /** The least width that is past it. */
  width: number;
  /** The project has turned it round, so that its variant holds on what is narrower. */
  holdsBelow?: boolean;
}

/** The language that a project styles its pages in. */
export interface Theme {
  framework?: 'tailwind' | 'bootstrap';
  /** What Tailwind 4 has been told to put before each class, as `tw:`. */
  prefix?: string;
  /** Narrowest first. */
  breakpoints: Breakpoint[];
  /** All that Bootstrap defines, which differ by version. */
  classes: string[];
  /** Of those, the one that makes a declaration and no other, by that declaration with its lengths in px. */
  utilities: Partial<Record<string, string>>;
  /** The class of the box in which the project or its framework scrolls a table. */
  scroller?: string;
  /** How the framework's utilities win over other rules, if by more than their order. */
  winsBy?: 'importance' | 'layer';
  /** Tailwind 4 has a class for every multiple of its spacing unit. */
  hasAnySpacing: boolean;
  isDark: boolean;
  /** The selector or the media query under which the project writes its dark theme, if that holds now. */
  darkScope?: string;
  /** Whether Tailwind's `dark:` holds now, if the project uses it. */
  darkVariant?: 'on' | 'off';
}

/** A class, and the value that it really gives. */
export interface Utility {
  name: string;
  value: string;
}

/** How a utility framework says things. Each gives nothing where it has no plain way. */
export interface Dialect {
  /** `replacing` is the class that now gives the property, and `own` are all of the element's. */
  classFor(property: string, value: string, theme: Theme, replacing?: string, own?: string[]): Utility | undefined;
  /** The same class, from a breakpoint up. */
  from(breakpoint: string, name: string, theme: Theme): string | undefined;
}
