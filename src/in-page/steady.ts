// A clock, a poll and a spinner repeat for ever; a countdown or a retry looks the same until it ends.
// Only the callback's text can tell them apart in advance, and when it cannot, the answer is "may end".

const BRANCH =
  /\b(if|switch|while|for|clearInterval|clearTimeout|cancelAnimationFrame)\b|\?(?!\.)|&&|\|\||\[native code\]/;
const DRAWS_OR_POLLS = /\bDate\b|\bfetch\(|\.(textContent|innerText|innerHTML|style|data|send|fillRect|clearRect)\b/;
const HARMLESS_CALL = /^(function|async|await|return|catch|fetch|Date|String|Number|setTimeout|requestAnimationFrame)$/;

/** Whether a callback with this source has no way to stop itself or to do anything new later. */
export function isSteady(source: string, ownName: string): boolean {
  const code = source.replace(/(["'])(?:\\.|(?!\1).)*\1/g, '""');
  if (code.length > 2000 || BRANCH.test(code) || /\bthis\.\w+\(/.test(code) || !DRAWS_OR_POLLS.test(code)) return false;
  // A call to the app's own function may hide a branch. Handing the time to a state setter does not.
  return [...code.matchAll(/(?<![\w$.])([\w$]+)\s*\((?!(?:new Date|Date\.now)\b)/g)].every(
    ([, name = '']) => name === ownName || HARMLESS_CALL.test(name),
  );
}

export function reschedulesItself(source: string, ownName: string): boolean {
  return ownName !== '' && source.replace(/\s/g, '').includes(`setTimeout(${ownName},`);
}
