import send from 'send';
import { fixture } from './cli.js';
import { site } from './site.js';

/** A loopback server with all the fixtures, and these routes besides. */
export const fixtureSite = (routes = {}) =>
  site(
    new Proxy(routes, {
      get: (own, path) =>
        own[path] ?? ((request, response) => send(request, path, { root: fixture('') }).pipe(response)),
    }),
  );

/** A route that gives this JSON to any origin. */
export const json = (value) => (_request, response) =>
  response
    .writeHead(200, { 'content-type': 'application/json', 'access-control-allow-origin': '*' })
    .end(JSON.stringify(value));
