import type { Credentials } from '../model/settings.ts';
import type { Trace } from '../model/trace.ts';

/** A shorter value, such as a cookie `lang=en`, is no secret and would match ordinary words. */
const SHORTEST_SECRET = 6;
const URL_LOGIN = /\b(https?:\/\/)[^\s/@"\\]+@/gi;

/** These hold the product's own words, which a cookie such as `browser=chrome` must not rewrite. */
const OWN_WORDS = new Set(['kind', 'state', 'type', 'outcome', 'witness', 'fate', 'owner', 'upset', 'method']);

export const withoutLogin = (text: string): string => text.replace(URL_LOGIN, '$1');

/** Takes a login out of a trace: a game may repeat its token in a URL or an error message. */
export function redact(trace: Trace, { headers, cookies }: Credentials = {}): Trace {
  const host = /^(?:https?:\/\/)?([^/]*)/.exec(withoutLogin(trace.target))?.[1] ?? '';
  const sent = Object.entries(headers ?? {}).flatMap(([name, value]) =>
    /^cookie$/i.test(name) ? value.split(/(?:^|;)[^=]*=/) : value,
  );
  const secrets = [...sent, ...Object.values(cookies ?? {})]
    .map((value) => value.replace(/^(Bearer|Basic|Token) /i, ''))
    .filter((secret) => secret.length >= SHORTEST_SECRET && !host.includes(secret))
    .flatMap((secret) => [secret, encodeURIComponent(secret)]);
  if (secrets.length === 0 && !trace.target.includes('@')) return trace;
  const clean = (text: string) =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), withoutLogin(text));
  return JSON.parse(
    JSON.stringify(trace, (key, value) => (typeof value === 'string' && !OWN_WORDS.has(key) ? clean(value) : value)),
  );
}
