// Runs before the page's own scripts, in the main world: a fixed time, and the same random numbers on every load.

/** A timer this slow is a clock's or a poll's, and sees no time pass. */
const SLOW_MS = 1000;
/** What a frame adds to `Date.now()`, so that an animation that goes by it is soon over. */
const FRAME_MS = 250;
/** `Date.now()` gets no further than this, so that an endless animation stops at the same frame on every load. */
const MOST_MS = 10_000;
/** A script that reads the clock this often without a pause is waiting for it, and would hang. */
const BUSY_READS = 200_000;

type Callback = (...args: unknown[]) => unknown;

/**
 * `new Date()` is always `time`. So is `Date.now()`, except in the callbacks of frames and quick timers: jQuery's and
 * Chart.js's animations and Lodash's debounce wait for it to move. There it moves by what was asked for, not by what it took.
 */
function holdClock(time: number): void {
  let passed = 0;
  const NativeDate = Date;
  let reads = 0;
  const read = () => {
    if (!reads++) queueMicrotask(() => (reads = 0));
    return time + Math.max(0, reads - BUSY_READS);
  };
  NativeDate.now = () => read() + passed;
  globalThis.Date = NativeDate.prototype.constructor = new Proxy(NativeDate, {
    apply: () => new NativeDate(time).toString(),
    construct: (target, args, made) => Reflect.construct(target, args.length ? args : [read()], made) as object,
  });

  // With no date, these read the real clock.
  const formats = Intl.DateTimeFormat.prototype;
  const format = Object.getOwnPropertyDescriptor(formats, 'format');
  const toParts = Reflect.get(formats, 'formatToParts');
  Object.defineProperty(formats, 'format', {
    get(this: Intl.DateTimeFormat) {
      const bound = format?.get?.call(this) as (date: unknown) => string;
      return (date: unknown = time) => bound(date);
    },
  });
  formats.formatToParts = function (this: Intl.DateTimeFormat, date: Date | number = time) {
    return toParts.call(this, date);
  };

  for (const name of ['setTimeout', 'setInterval', 'requestAnimationFrame'] as const) {
    const apply = (schedule: Callback, self: unknown, [callback, ...rest]: unknown[]) => {
      const step = name === 'requestAnimationFrame' ? FRAME_MS : Math.max(0, Math.ceil(Number(rest[0])) || 0);
      let due = passed;
      function later(this: unknown, ...args: unknown[]) {
        passed = due = Math.min(due + step, MOST_MS);
        try {
          return (callback as Callback).apply(this, args);
        } finally {
          passed = 0;
        }
      }
      return schedule.call(self, typeof callback === 'function' && step < SLOW_MS ? later : callback, ...rest);
    };
    Reflect.set(globalThis, name, new Proxy(globalThis[name] as Callback, { apply }));
  }
}

function seedRandomness(): void {
  // Park and Miller's generator.
  const [modulus, multiplier] = [2 ** 31 - 1, 48_271];
  let state = 123_456_789;
  const random = () => (state = (state * multiplier) % modulus) / modulus;
  const below = (limit: number) => Math.floor(random() * limit);
  Math.random = random;
  const fill = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (array) => {
    // The real one refuses what it should.
    const { buffer, byteOffset, byteLength } = fill(array) as ArrayBufferView;
    const bytes = new Uint8Array(buffer, byteOffset, byteLength);
    bytes.set(bytes.map(() => below(256)));
    return array;
  };
  const uuid = () =>
    'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (at) =>
      (at === 'x' ? below(16) : 8 + below(4)).toString(16),
    );
  if (isSecureContext) crypto.randomUUID = uuid as Crypto['randomUUID'];
}

export function install(time: number): void {
  holdClock(time);
  seedRandomness();
}
