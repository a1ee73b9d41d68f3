#!/usr/bin/env node
import { constants } from 'node:os';
import { parseCommandLine } from './cli/command-line.js';
import { Inspector } from './look/inspector.js';
import { readSettings } from './project/settings.js';
import { maskError } from './report/draft.js';
import { describeError, messageOf } from './util/errors.js';
import { TIME } from './util/limits.js';
import { warn } from './util/log.js';
import { toldElsewhere, unattended } from './util/swallow.js';
import { within } from './util/waiting.js';

let inspector: Inspector | undefined;
let exiting: Promise<void> | undefined;

/** The one way out, whatever the cause. */
function shutDown(code: number): Promise<void> {
  const flushed = (stream: NodeJS.WriteStream) => new Promise((resolve) => stream.write('', resolve));
  return (exiting ??= (async () => {
    await unattended(within(2 * TIME.close, inspector?.close() ?? Promise.resolve()));
    // A report may be going to a slow reader; after a signal nobody is waiting for it.
    await within(code > 128 ? 100 : TIME.section, Promise.all([flushed(process.stdout), flushed(process.stderr)]));
    process.exit(code);
  })());
}

async function run(): Promise<number> {
  const line = parseCommandLine(process.argv.slice(2));
  if (line.text) {
    console.log(line.text);
    return 0;
  }
  inspector = new Inspector(readSettings(line.flags, process.env));
  switch (line.command) {
    case 'inspect':
      return (await import('./cli/inspect-command.js')).inspectCommand(inspector, line);
    case 'check':
      return (await import('./cli/check-command.js')).checkCommand(inspector, line);
    case 'vendor':
      return (await import('./cli/vendor-command.js')).vendorCommand(inspector, line);
    case 'doctor':
      return (await import('./cli/doctor.js')).doctor(inspector);
    case 'serve':
      if (process.stdin.isTTY) console.error('Serving MCP on stdio. `vibelens --help` lists the other commands.');
      await (await import('./mcp/server.js')).serve(inspector);
      return 0;
  }
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
  process.on(signal, () => void shutDown(128 + constants.signals[signal]));
for (const stream of [process.stdout, process.stderr]) stream.on('error', toldElsewhere);
// A stray rejection, as from a tab that closed under Puppeteer, must not take the other calls down.
process.on('unhandledRejection', (reason) => warn(`unexpected: ${messageOf(reason)}`));

void run().then(shutDown, (error) => {
  console.error(describeError(maskError(error)));
  return shutDown(2);
});
