import { once } from 'node:events';
import { createServer } from 'node:http';
import send from 'send';
import { WebSocketServer } from 'ws';
import { blamedLine, fixture } from './cli.js';

/** The ways in and out of the fixtures that have a Play and a Back button. */
export const BUTTONS = ['--mount', 'click #play', '--unmount', 'click #back', '--start', 'click #play'];

/** Serves fixtures/lifecycle, and accepts any WebSocket. */
export async function serveLifecycle() {
  const server = createServer((request, response) =>
    send(request, request.url.split('?')[0], { root: fixture('lifecycle') }).pipe(response),
  );
  const sockets = new WebSocketServer({ server });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      for (const client of sockets.clients) client.terminate();
      server.closeAllConnections();
      server.close();
    },
  };
}

/** An audit's findings as `[kind, level, blamed line]`. */
export const blames = ({ findings }) =>
  findings.map((finding) => [finding.kind, finding.level, blamedLine(finding)?.trim()]);
