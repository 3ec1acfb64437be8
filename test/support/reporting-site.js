import { once } from 'node:events';
import { createServer } from 'node:http';
import send from 'send';
import { onTestFinished } from 'vitest';
import { fixture } from './cli.js';

/** Serves a fixture folder until the test ends. `reports` collects the JSON that its pages fetch as `report?…`. */
export async function reportingSite(folder, headers = {}) {
  const reports = [];
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(headers)));
    const { pathname, search } = new URL(request.url, 'http://site');
    if (pathname !== '/report') return send(request, pathname, { root: fixture(folder) }).pipe(response);
    reports.push(JSON.parse(decodeURIComponent(search.slice(1))));
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, reports };
}
