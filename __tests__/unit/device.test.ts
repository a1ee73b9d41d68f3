import { flowOf, onPage, upright } from '../../src/gather/picture/flow.js';
import { editingCommand, readChord } from '../../src/look/steps/keys.js';

test.each([
  ['Control+a', 'selectAll'],
  ['Meta+a', 'selectAll'],
  ['cmd+A', 'selectAll'],
  ['ControlLeft+KeyV', 'paste'],
  ['Shift+Insert', 'paste'],
  ['Shift+Meta+z', 'redo'],
  ['ctrl+z', 'undo'],
  ['cmd+left', 'moveToBeginningOfLine'],
  ['shift+option+right', 'moveWordRightAndModifySelection'],
  ['Meta+Backspace', 'deleteToBeginningOfLine'],
  ['a', undefined],
  ['Meta', undefined],
  ['Meta+k', undefined],
  ['Control+Alt+a', undefined],
  ['Control+Shift+a', undefined],
])('%s gives the editing command %s', (chord, command) => expect(editingCommand(readChord(chord))).toBe(command));

test.each([
  ['horizontal-tb', 'ltr', [1, 2, 30, 40]],
  ['horizontal-tb', 'rtl', [-30, 2, -1, 40]],
  ['vertical-lr', 'ltr', [2, 1, 40, 30]],
  ['vertical-rl', 'ltr', [2, -30, 40, -1]],
  ['vertical-rl', 'rtl', [-40, -30, -2, -1]],
  ['sideways-lr', 'ltr', [-40, 1, -2, 30]],
  ['sideways-lr', 'rtl', [2, 1, 40, 30]],
])('a rectangle in %s %s is set upright and put back', (writingMode, direction, [left, top, right, bottom]) => {
  const [flow, rect] = [flowOf({ writingMode, direction }), { left: 1, top: 2, right: 30, bottom: 40 }];
  expect(upright(flow, rect)).toEqual({ left, top, right, bottom });
  expect(onPage(flow, { left, top, right, bottom })).toEqual(rect);
});
