// What a reader of a report needs in order to place it, and to accept what it shows.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { AboutRun } from '../check/html/document.js';
import type { Plan } from '../check/plan.js';
import { TIME } from '../util/limits.js';
import { createMasker } from '../util/mask.js';
import { goOnWithout } from '../util/swallow.js';
import { MASK } from '../util/text.js';

async function commitIn(cwd?: string): Promise<string | undefined> {
  const asked = promisify(execFile)('git', ['rev-parse', '--short', 'HEAD'], { cwd, timeout: TIME.close });
  return (await asked.catch(goOnWithout('commit')))?.stdout.trim();
}

/** This run's command, with `--update`. A header's value is a secret. */
function acceptingCommand(): string {
  const given = process.argv.slice(2).filter((word) => word !== '--update');
  const words = given.map((word, at) =>
    given[at - 1] === '--header' ? MASK : word.replace(/^(--header=).*/s, `$1${MASK}`),
  );
  const quoted = words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`));
  return createMasker([]).code(['vibelens', ...quoted, '--update'].join(' ').replace(/\/\/[^/@\s]*@/g, '//'));
}

export async function aboutRun({ baseline }: Plan, root?: string): Promise<AboutRun> {
  return {
    date: `${new Date().toISOString().slice(0, 16).replace('T', ' ')} UTC`,
    commit: await commitIn(root),
    baseline: baseline && { folder: baseline.folder, command: acceptingCommand() },
  };
}
