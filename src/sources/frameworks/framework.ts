/** What identifies an element's or a component's tag in a source file. */
export interface TagIdentity {
  /** Of all its attributes, if it is an element. */
  names?: string[];
  tag: string;
  attributes: Record<string, string>;
  /** Other names that the tag may be written with. */
  aliases?: string[];
  /** Its content, if that is only text. */
  text?: string;
  /** The element that it stands in. */
  parent?: Pick<TagIdentity, 'tag' | 'attributes'>;
  /** It is number `at`, from 0, of so many siblings with its tag and its classes. */
  among?: { at: number; count: number };
}

/** Lines and columns count from 1. */
export interface Position {
  line: number;
  column: number;
}

/** What a development build recorded of where one tag was written. */
export interface TagRecord {
  /** The stack at the time that the element was made. */
  stack?: string;
  file?: string;
  /** From 1. Without a line, the tag is searched for in the file. */
  line?: number;
  column?: number;
  /** For a component's tag: its name, and those of its props that tell it from others. */
  written?: TagIdentity;
  /** For Svelte, and up to React 18: the places of other tags in the file. A build tool may have moved all by the same number of lines. */
  peers?: Position[];
  /** For a React that records no stack: the names of the props. Without a line, `file` is only where the tag may be. */
  props?: string[];
  /** For Astro, whose place is that of the tag's content: whether the content has elements. */
  content?: { hasElements: boolean };
  /** For Angular: the class in `file` whose template holds the tag. */
  className?: string;
  /** For Vue: the element is this component's root, and so gets the classes that the tag is given. */
  isRoot?: boolean;
}

/** What a framework's development build says of where an element comes from. */
export interface SourceHint {
  /** The element's own tag, then that of the component which holds it, and so on outwards. */
  tags: TagRecord[];
  /** The name of the component that holds it. */
  component?: string;
}

/** What the page itself tells of an element that no framework made. */
export interface Unmarked {
  /** How many elements could have come from the same written tag. */
  alike?: number;
  /** Which of those it is, from 0, and the first word in it. */
  turn?: { at: number; word?: string };
  /** Its ancestors, nearest first. */
  around?: TagIdentity[];
}

export type Marker = SourceHint | Unmarked;

/** A component, and the file or the script that its code is in. */
export interface Writer {
  name?: string;
  file?: string;
}

/** The code behind a stylesheet that a script made. */
export type StyleOwner =
  | { file: string; className: string }
  /** For CSS-in-JS: elements with the generated class, and the rule's selector with `&` in place of it. */
  | { users: SourceHint[]; selector: string };

/** These run in the page's main world, the only one that sees the properties that frameworks put on elements. */
export interface Framework {
  name: string;
  locate?(element: Element): SourceHint | undefined;
  /** The components whose code made this element, innermost first, as far as the first that `seen` has. It adds them to that. */
  writersOf?(element: Element, seen: Set<unknown>): Writer[];
  ownerOfRule?(selector: string): StyleOwner | undefined;
}

/** Longer than any class list. */
const MAX_VALUE = 3000;

/** A component's tag, from its name and the props that it was given. */
export function writtenAs(tag = '', props?: Record<string, unknown>): TagIdentity {
  const attributes: Record<string, string> = {};
  for (const [name, value] of Object.entries(props ?? {}))
    if (typeof value === 'string') attributes[name === 'className' ? 'class' : name] = value.slice(0, MAX_VALUE);
  const { children } = props ?? {};
  return { tag, attributes, text: typeof children === 'string' ? children.slice(0, MAX_VALUE) : undefined };
}
