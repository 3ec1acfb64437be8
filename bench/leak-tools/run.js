// Runs the leak fixtures through loop-audit, fuite and memlab: node run.js <folder with the tools> <browser> [fault...]
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { audit } from '../../test/support/cli.js';
import { BUTTONS, serveLifecycle } from '../../test/support/lifecycle.js';

const FAULTS =
  'loop interval chain survivor music listener observer worker workerHeap socket blobUrl audioContext context texture node canvas heap buffer wasm none';
const PEER = fileURLToPath(new URL('peer.js', import.meta.url));
const [folder, browser, ...named] = process.argv.slice(2);

async function peer(tool, url) {
  const { stdout } = await promisify(execFile)(process.execPath, [PEER, folder, tool, url, browser]);
  return JSON.parse(stdout.trim().split('\n').at(-1));
}

async function compare(origin, fault) {
  const url = `${origin}/leaks.html${fault === 'none' ? '' : `?alone&faults=${fault}`}`;
  const [{ audits }, fuite, memlab] = await Promise.all([
    audit(url, '--only', 'leaks', '--cycles', '7', '--play', '700', '--timeout', '5m', ...BUTTONS),
    peer('fuite', url),
    peer('memlab', url),
  ]);
  console.log(JSON.stringify({ fault, 'loop-audit': audits.leaks.findings.map(({ kind }) => kind), fuite, memlab }));
}

const site = await serveLifecycle();
for (const fault of named.length > 0 ? named : FAULTS.split(' ')) await compare(site.url, fault);
site.close();
