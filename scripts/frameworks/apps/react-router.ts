import { checkElements, checkLiveEdits } from '../check.js';
import { SHARED } from '../packages.js';
import type { App } from '../run.js';

/** As Laravel, Rails and Django do it: the page comes from one port, and loads its modules from Vite on another. */
const BACKEND = `import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createVite } from 'vite';

const vite = await (await createVite({ server: { host: '127.0.0.1', port: 20000 + (process.pid % 9999) } })).listen();
const [at] = vite.resolvedUrls.local;
const preamble = \`<script type="module">import refresh from '\${at}@react-refresh';
refresh.injectIntoGlobalHook(window); window.$RefreshReg$ = () => {}; window.$RefreshSig$ = () => (type) => type</script>\`;
createServer(({ url }, response) =>
  url === '/'
    ? response.setHeader('content-type', 'text/html').end(readFileSync('page.tpl', 'utf8').replaceAll('VITE', at).replace('PREAMBLE', () => preamble))
    : response.setHeader('content-type', 'application/json').end('[]'),
).listen(process.argv.at(-1), '127.0.0.1');
`;
const TEMPLATE = `<!doctype html><meta name="viewport" content="width=device-width"><p>Open daily</p><div id="root"></div>
<script type="module" src="VITE@vite/client"></script>PREAMBLE<script type="module" src="VITEsrc/main.jsx"></script>`;

export const apps: Record<string, App> = {
  'react-router': {
    fixture: 'react-router',
    install: {
      name: 'react-router',
      packages: {
        '@react-router/dev': '8.5.5',
        '@react-router/node': '8.5.5',
        isbot: '5',
        react: '19.3.1',
        'react-dom': '19.3.1',
        'react-router': '8.5.5',
        vite: '8.4.5',
      },
    },
    node: '>=22.22',
    command: '.bin/react-router dev --host 127.0.0.1',
    async checks(app) {
      await app.look({ delay: 3000 });
      await checkElements(app, { '.banner': { source: 'app/home.jsx:8:7' } });
      await checkLiveEdits(app, 'app/home.jsx', 'Free delivery');
      await checkLiveEdits(app, 'app/home.jsx', 'Open daily');
      await checkLiveEdits(app, 'app/stock.server.js', 'In stock');
    },
  },
  'vite-backend': {
    fixture: 'vite-react',
    install: SHARED,
    command: './backend.mjs',
    files: { 'backend.mjs': BACKEND, 'page.tpl': TEMPLATE },
    async checks(app) {
      await app.look({ delay: 3000 });
      await checkElements(app, { '.banner': { source: 'src/App.jsx:13:7' } });
      await checkLiveEdits(app, 'src/App.jsx', 'Free delivery');
      await checkLiveEdits(app, 'page.tpl', 'Open daily');
    },
  },
};
