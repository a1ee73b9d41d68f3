// Serves a deliberately broken page and inspects it over MCP stdio, as a host would.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { renderReport } from '../src/cli/render.js';
import { BUILT_SERVER, connect, look, REPOSITORY } from './lib/client.js';
import { serve } from './lib/serve.js';

const folder = join(REPOSITORY, 'fixtures', 'broken-shop');
const site = await serve({}, { folder });
const server = await connect([BUILT_SERVER, '--root', folder]);
try {
  const { report, images } = await look(server, { url: site.url, viewport: 'mobile' });
  const path = join(REPOSITORY, 'out', 'demo.jpg');
  mkdirSync(join(path, '..'), { recursive: true });
  writeFileSync(path, images[0] ?? '', 'base64');
  console.log(`${renderReport(report)}\n\nPicture: ${path}`);
} finally {
  await server.client.close();
  await site.close();
}
