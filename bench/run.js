// npm run bench [frames] [scaling] [cycles]
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { build } from 'esbuild';
import send from 'send';
import { bundleAsText } from '../scripts/bundle-as-text.js';

const REPEATS = 3;
const TAKE_MS = 30_000;
const wanted = (name) => process.argv.length === 2 || process.argv.includes(name);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function repeated(measure) {
  const values = [];
  for (let run = 0; run < REPEATS; run++) values.push(await measure());
  return values;
}

if (!existsSync('bench/node_modules'))
  execFileSync('npm', ['install', '--ignore-scripts', '--no-package-lock'], { cwd: 'bench', stdio: 'inherit' });
const outfile = 'node_modules/.cache/loop-audit-bench.mjs';
await build({
  entryPoints: ['bench/internals.js'],
  outfile,
  bundle: true,
  platform: 'node',
  format: 'esm',
  packages: 'external',
  plugins: [bundleAsText],
});
const internals = await import(`../${outfile}`);
const { ownFrames, PEER_NAMES, peerFramesPerSecond } = await import('./frames.js');

const server = createServer((request, response) =>
  send(request, request.url.split('?')[0], { root: '.' }).pipe(response),
);
await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
const pageAt = (name) => `http://127.0.0.1:${server.address().port}/bench/pages/${name}`;

if (wanted('frames')) {
  const rows = {};
  // The peers take too long for a long stretch of WebGL.
  for (const [page, takes, peerMs] of [
    ['canvas.html', 1, TAKE_MS],
    ['canvas.html', 10, 10 * TAKE_MS],
    ['webgl.html', 1, 4000],
  ]) {
    const own = median(
      await repeated(async () => (await ownFrames(pageAt(page), takes * TAKE_MS, internals, takes)).perSecond),
    );
    const row = { 'loop-audit': Math.round(own) };
    for (const name of PEER_NAMES)
      row[name] = Math.round(median(await repeated(() => peerFramesPerSecond(name, pageAt(page), peerMs, internals))));
    rows[`${page}, ${(takes * TAKE_MS) / 1000} s`] = {
      ...row,
      'times the faster peer': +(own / Math.max(...PEER_NAMES.map((name) => row[name]))).toFixed(1),
    };
  }
  console.log('Frames a second while recording 300 entities');
  console.table(rows);
}

if (wanted('scaling')) {
  const measure = async (entities, playMs) => {
    const runs = await repeated(() => ownFrames(pageAt(`canvas.html?n=${entities}`), playMs, internals));
    return { ms: median(runs.map(({ wallMs }) => wallMs)), bytes: median(runs.map(({ heapBytes }) => heapBytes)) };
  };
  const base = await measure(300, 10_000);
  const against = ({ ms, bytes }) => ({ time: +(ms / base.ms).toFixed(1), heap: +(bytes / base.bytes).toFixed(1) });
  console.log('Cost against 300 entities for 10 s');
  console.table({
    '3,000 entities': against(await measure(3000, 10_000)),
    '100 s': against(await measure(300, 100_000)),
  });
}

if (wanted('cycles')) {
  const { fuiteCyclesMs, ownCyclesMs } = await import('./cycles.js');
  const own = median(await repeated(() => ownCyclesMs(pageAt('leak.html'))));
  // fuite plays in real time, so one run of it varies little.
  const fuite = await fuiteCyclesMs(pageAt('leak.html'), await internals.findBrowser());
  console.log('Seconds for 20 cycles of 10 s');
  console.table([
    { 'loop-audit': +(own / 1000).toFixed(1), fuite: +(fuite / 1000).toFixed(1), times: Math.round(fuite / own) },
  ]);
}
server.close();
