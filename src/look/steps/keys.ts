const NAMES =
  'Enter Tab Escape Space Backspace Delete Insert Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight Control Shift Alt Meta';
const ALIASES = {
  return: 'Enter',
  esc: 'Escape',
  del: 'Delete',
  ctrl: 'Control',
  cmd: 'Meta',
  command: 'Meta',
  option: 'Alt',
};
const KEYS = new Map([
  ...NAMES.split(' ').flatMap((name) => [
    [name.toLowerCase(), name] as const,
    [name.toLowerCase().replace('arrow', ''), name] as const,
  ]),
  ...Object.entries(ALIASES),
]);

/** `ctrl+a` as `['Control', 'a']`. */
export function readChord(chord: string): string[] {
  const keys = chord.length === 1 ? [chord] : chord.trim().split(/\s*\+\s*(?=.)/);
  return keys.map((key) => KEYS.get(key.toLowerCase()) ?? (/^f\d+$/.test(key) ? key.toUpperCase() : key));
}

const WITH_CONTROL_OR_META = {
  a: 'selectAll',
  c: 'copy',
  x: 'cut',
  v: 'paste',
  'shift+v': 'pasteAndMatchStyle',
  z: 'undo',
  'shift+z': 'redo',
  y: 'redo',
};
/** With Shift, each of these extends the selection. */
const MOVES = {
  'meta+arrowleft': 'moveToBeginningOfLine',
  'meta+arrowright': 'moveToEndOfLine',
  'meta+arrowup': 'moveToBeginningOfDocument',
  'meta+arrowdown': 'moveToEndOfDocument',
  'control+home': 'moveToBeginningOfDocument',
  'control+end': 'moveToEndOfDocument',
  'control+arrowleft': 'moveWordLeft',
  'control+arrowright': 'moveWordRight',
  'alt+arrowleft': 'moveWordLeft',
  'alt+arrowright': 'moveWordRight',
};
/** Modifiers are in alphabetical order. */
const COMMANDS = new Map<string, string>([
  ...Object.entries(WITH_CONTROL_OR_META).flatMap(([rest, command]) =>
    ['control', 'meta'].map((modifier) => [`${modifier}+${rest}`, command] as const),
  ),
  ...Object.entries(MOVES).flatMap(([chord, command]) => [
    [chord, command] as const,
    [chord.replace('+', '+shift+'), `${command}AndModifySelection`] as const,
  ]),
  ['shift+insert', 'paste'],
  ['meta+backspace', 'deleteToBeginningOfLine'],
  ['control+backspace', 'deleteWordBackward'],
  ['alt+backspace', 'deleteWordBackward'],
  ['control+delete', 'deleteWordForward'],
  ['alt+delete', 'deleteWordForward'],
]);

/**
 * The editing command that the last of `keys` gives while the others are held. On macOS the system turns shortcuts into
 * commands, and synthetic keys pass it by. A caller does not know our system, so each system's shortcuts work on all.
 */
export function editingCommand(keys: readonly string[]): string | undefined {
  const names = keys.map((key) => key.toLowerCase().replace(/^key(?=.$)|(?<=control|meta|shift|alt)(left|right)$/, ''));
  return COMMANDS.get([...[...new Set(names.slice(0, -1))].sort(), ...names.slice(-1)].join('+'));
}
