import { loopsIn } from '../../src/gather/behaviour/loops.js';

test.each([
  ['a quick loop', 12, 8, true],
  ['a loop on a slow server', 203, 201, true],
  ['a loop with a slow render', 60, 20, true],
  ['a loop that reads no body', 12, undefined, true],
  ['a poll that reads no body', 100, undefined, false],
  ['a poll on a slow server', 100, 70, false],
  ['a poll that outruns its server', 100, 250, false],
  ['a long poll', 502, 500, false],
])('%s', (_, period, duration, isLoop) => {
  const rounds = Array.from({ length: 80 }, (_, at) => ({
    method: 'GET',
    url: '/api',
    sentBy: [],
    start: at * period,
    end: duration && at * period + duration,
  }));
  expect(loopsIn(rounds, 80 * period)).toEqual(isLoop ? [rounds] : []);
});
