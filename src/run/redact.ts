import type { Credentials } from '../model/settings.ts';
import { redactMessage, redactorFor } from '../target/hide-secrets.ts';

/** These hold the product's own words, which a cookie such as `browser=chrome` must not rewrite. */
const OWN_WORDS = new Set([
  'level',
  'verdict',
  'countsAs',
  'kind',
  'state',
  'type',
  'outcome',
  'witness',
  'fate',
  'owner',
  'upset',
  'method',
]);

/** A target or a message, without the login and the tokens of any address in it. */
export const withoutLogin = redactMessage;

function valuesOf({ headers = {}, cookies = {} }: Credentials): string[] {
  const sent = Object.entries(headers).flatMap(([name, value]) =>
    /^cookie$/i.test(name) ? value.split(/(?:^|;)[^=]*=/) : value,
  );
  return [...sent, ...Object.values(cookies)].map((value) => value.replace(/^(Bearer|Basic|Token) /i, ''));
}

/** A copy of plain data without the secrets of a target and of its login: a game may repeat them in any text. */
export function redactData<Data>(data: Data, target: string, credentials: Credentials = {}): Data {
  const clean = redactorFor(target, valuesOf(credentials));
  return JSON.parse(
    JSON.stringify(data, (key, value) => (typeof value === 'string' && !OWN_WORDS.has(key) ? clean(value) : value)),
  );
}

/** For a trace or a result, which names its target. */
export const redact = <Data extends { target: string }>(data: Data, credentials?: Credentials): Data =>
  redactData(data, data.target, credentials);
