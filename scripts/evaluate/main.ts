// Measures the layout findings on other people's templates. docs/findings.md describes the method.
import { parseArgs } from 'node:util';
import { BUILT_SERVER, connect } from '../lib/client.js';
import { precision } from './precision.js';
import { recall } from './recall.js';
import { sweep } from './sweep.js';
import { HALVES, TEMPLATES } from './templates.js';

const { values } = parseArgs({
  options: {
    half: { type: 'string' },
    template: { type: 'string' },
    precision: { type: 'boolean' },
    recall: { type: 'boolean' },
    sweep: { type: 'boolean' },
    seed: { type: 'string', default: '1' },
  },
});
const chosen = TEMPLATES.filter(
  ({ half, name }) => half === (values.half ?? half) && name === (values.template ?? name),
);
if (!chosen.length) {
  console.error(
    `--half is one of: ${HALVES.join(' ')}\n--template is one of: ${TEMPLATES.map(({ name }) => name).join(' ')}`,
  );
  process.exit(2);
}
const both = !values.precision && !values.recall && !values.sweep;

const server = await connect([BUILT_SERVER]);
try {
  for (const half of HALVES) {
    const templates = chosen.filter((template) => template.half === half);
    if (!templates.length) continue;
    if ((both || values.precision) && (await precision(server, half, templates))) process.exitCode = 1;
    if (both || values.recall) await recall(server, half, templates, values.seed);
    if (values.sweep) await sweep(server, templates);
  }
} finally {
  await server.client.close();
}
