import type { Credentials } from '../model/settings.ts';
import type { Trace } from '../model/trace.ts';

/** A shorter value, such as a cookie `lang=en`, is no secret and would match ordinary words. */
const SHORTEST_SECRET = 6;
const URL_LOGIN = /\b(https?:\/\/)[^\s/@"\\]+@/gi;

/** Takes a login out of a trace: a game may repeat its token in a URL or an error message. */
export function redact(trace: Trace, { headers, cookies }: Credentials = {}): Trace {
  const secrets = [...Object.values(headers ?? {}), ...Object.values(cookies ?? {})]
    .map((value) => value.replace(/^(Bearer|Basic|Token) /i, ''))
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [secret, encodeURIComponent(secret)]);
  if (secrets.length === 0 && !trace.target.includes('@')) return trace;
  const clean = (text: string) =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), text.replace(URL_LOGIN, '$1'));
  return JSON.parse(JSON.stringify(trace, (_key, value) => (typeof value === 'string' ? clean(value) : value)));
}
