import { withAnnouncement } from '../../src/gather/announcements/transcript.js';
import { LOAD } from '../../src/util/limits.js';

const transcript = (texts) => texts.reduce((all, text) => withAnnouncement(all, text), []);

test.each([
  [
    ['Saved', 'Failed', 'Saved'],
    ['Failed', 'Saved'],
  ],
  [
    ['Failed', '1%', '2%', '3%', '50%', '100%', 'Done'],
    ['Failed', '1%', '2%', '100%', 'Done'],
  ],
])('%j', (texts, kept) => expect(transcript(texts)).toEqual(kept));

test('a page that never stops talking fills no more than the cap', () => {
  const texts = Array.from({ length: 3 * LOAD.announcements }, (_, at) => 'a'.repeat(at + 1));
  expect(transcript(texts)).toEqual(texts.slice(-LOAD.announcements));
});
