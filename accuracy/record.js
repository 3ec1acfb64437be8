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

/** `rewrite` may return a script's text in place of the file at a path. One that it cannot read is served as it is. */
export async function serve(root, rewrite) {
  const server = createServer((request, response) => {
    const [path] = request.url.split('?');
    let text;
    try {
      text = rewrite?.(path);
    } catch {
      text = undefined;
    }
    if (text === undefined) send(request, path, { root, dotfiles: 'allow' }).pipe(response);
    else
      response
        .writeHead(200, {
          'content-type': `text/${path.endsWith('.html') ? 'html' : 'javascript'}; charset=utf-8`,
          'cache-control': 'no-store',
        })
        .end(text);
  });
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
