// The sanitized page as plain data.

/** Where a piece is, from what an assistant needs most to what it needs least. */
export const PLACE = { popup: 0, screen: 1, page: 2, hidden: 3 } as const;
export type ScreenPlace = (typeof PLACE)[keyof typeof PLACE];

/** An element, or with an empty `tag` a run of finished markup such as a text. */
export interface Piece {
  tag: string;
  /** The opening tag with every kept attribute, or all of a text. */
  open: string;
  /** Comments that follow the opening tag, for state that no attribute shows. */
  state: string;
  close: string;
  children: Piece[];
  /** `content` means something even when empty, as a picture or a table cell does. A `box` only holds or decorates. */
  kind: 'control' | 'content' | 'box';
  place: ScreenPlace;
  /** So far down a list that it is only counted. Nothing in it has been given a place. */
  isFar: boolean;
  node?: Node;
}

export const textPiece = (open: string, node?: Node): Piece => ({
  tag: '',
  open,
  state: '',
  close: '',
  children: [],
  kind: 'content',
  place: PLACE.page,
  isFar: false,
  node,
});

export const sizeOf = ({ open, state, close, children }: Piece): number =>
  children.reduce((sum, child) => sum + sizeOf(child), open.length + state.length + close.length);

export const printWhole = ({ open, state, close, children }: Piece): string =>
  open + state + children.map(printWhole).join('') + close;
