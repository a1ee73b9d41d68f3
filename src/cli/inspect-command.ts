import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Inspector } from '../look/inspector.js';
import { INTERACT_ARGUMENTS } from '../look/request.js';
import { outputFolder, writingTo } from '../project/output.js';
import { type CommandLine, toolArguments, usageError } from './command-line.js';
import { renderReport } from './render.js';

export async function inspectCommand(inspector: Inspector, { flags, positionals }: CommandLine): Promise<number> {
  if (positionals.length !== 1) throw usageError('inspect takes one URL, as in: vibelens inspect localhost:3000');
  const folder = await outputFolder(flags);
  const { report, images } = await inspector.look(INTERACT_ARGUMENTS, { ...toolArguments(flags), url: positionals[0] });
  console.log(flags.json ? JSON.stringify(report, null, 2) : renderReport(report));
  for (const [at, { data }] of folder ? images.entries() : []) {
    const path = join(folder ?? '', images.length > 1 ? `screenshot-${at + 1}.jpg` : 'screenshot.jpg');
    await writingTo(folder ?? '', () => writeFile(path, data, 'base64'));
    console.error(`Saved ${path}`);
  }
  return 0;
}
