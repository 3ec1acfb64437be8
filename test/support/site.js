import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/** A page with a moving box, and `more` markup after it. */
export const gamePage = (more = '') => `<!doctype html><meta charset="utf-8"><canvas></canvas><script>
  const context = document.querySelector('canvas').getContext('2d');
  requestAnimationFrame(function frame(nowMs) {
    context.clearRect(0, 0, 300, 150);
    context.fillRect((nowMs / 20) % 280, 60, 20, 20);
    requestAnimationFrame(frame);
  });
</script>${more}`;

/**
 * A loopback server for one test. A route is text, or a handler. `seen` lists each request as "GET /path",
 * and `connections` counts every socket, whatever was sent on it.
 */
export async function site(routes = {}) {
  const server = createServer((request, response) => {
    served.seen.push(`${request.method} ${request.url}`);
    const [path] = request.url.split('?');
    const route = routes[path];
    if (typeof route === 'function') return route(request, response);
    const type = path.endsWith('.js') ? 'text/javascript' : 'text/html';
    return response.writeHead(route === undefined ? 404 : 200, { 'content-type': type }).end(route);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const served = { url: `http://127.0.0.1:${server.address().port}`, seen: [], connections: 0, routes, server };
  server.on('connection', () => served.connections++);
  onTestFinished(() => server.close().closeAllConnections());
  return served;
}
