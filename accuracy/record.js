import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import send from 'send';
import { checkOut } from './check-out.js';
import { ROOT } from './root.js';

/** Beyond the CLI's own time limit, so it only ends a CLI that hangs. */
const LIMIT_MS = 180_000;

/** All that decides what is recorded of a game. Its labels are no part of it. */
export function requestFor({ repo, commit, root, entry, start, viewport }, { guided, full }) {
  const audits = full ? [] : ['--only', 'refresh-rate,stall'];
  const steps = guided && start ? ['--start', start, '--viewport', viewport] : [];
  return { repo, commit, root, entry, options: [...audits, ...steps] };
}

async function serve(root) {
  const server = createServer((request, response) =>
    send(request, request.url.split('?')[0], { root, dotfiles: 'allow' }).pipe(response),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

/** The CLI's result, or undefined if it printed none, and what it wrote to stderr. */
function runCli(args, signal) {
  const command = [join(ROOT, 'bin/loop-audit.js'), ...args, '--local-only', '--json'];
  return new Promise((resolve) => {
    execFile(process.execPath, command, { signal, timeout: LIMIT_MS, maxBuffer: 2 ** 28 }, (_, stdout, stderr) => {
      try {
        resolve({ result: JSON.parse(stdout), stderr });
      } catch {
        resolve({ stderr });
      }
    });
  });
}

/** Audits a game with the built CLI, which saves its run in `out`. `error` says why the CLI did not get that far. */
export async function record(request, { clones, out, signal }) {
  const server = await serve(join(checkOut(request, clones), request.root));
  const url = `http://127.0.0.1:${server.address().port}/${encodeURI(request.entry)}`;
  const startedMs = performance.now();
  const { result, stderr } = await runCli([url, ...request.options, '--out', out], signal);
  const seconds = (performance.now() - startedMs) / 1000;
  server.close();
  server.closeAllConnections();
  signal.throwIfAborted();
  if (result?.audits.length > 0) return { seconds };
  const reason = result?.error ?? `The CLI printed no result. ${stderr.match(/^.*Error.*$/m)?.[0] ?? ''}`;
  return { seconds, error: reason.trim() };
}
