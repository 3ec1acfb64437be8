import { unescape as decode } from 'node:querystring';
import { isSecretName, JWT, looksRandom, type Secrecy, secrecyOf } from '../model/secret-parameters.ts';

export const REDACTED = '[redacted]';

export interface Secret {
  /** As it is written. */
  value: string;
  /** What stands before it, such as `token=`. A short value is known only by this. */
  label: string;
  secrecy: Secrecy;
}

const SCHEME = /^[a-z][a-z\d+.-]+:\/\//i;
const MAX_NESTING = 3;

export const isRedacted = (text: string): boolean => /(\[|%5B)redacted/i.test(text);

/** The `user:password@` of a target, also of one that has no scheme or is mistyped. */
export function loginOf(target: string): string {
  const rest = target.replace(SCHEME, '');
  if (rest === target) return /^[^\s:/\\?#]+:[^/\\?#]*@/.exec(rest)?.[0] ?? '';
  return (URL.canParse(target) ? /^[^/\\?#]*@/ : /^[^/:]*(:.*)?@/).exec(rest)?.[0] ?? '';
}

function inLogin(login: string): Secret[] {
  if (!login) return [];
  const [user = '', password = ''] = login.slice(0, -1).split(/:(.*)/s);
  const basic = Buffer.from(`${decode(user)}:${decode(password)}`).toString('base64');
  // Some hosts take a token as the user's name.
  const values = [password, basic, ...(!password || looksRandom(user) ? [user] : [])];
  return values.map((value) => ({ value, label: '', secrecy: 'sure' }));
}

function inParameter(part: string, depth: number): Secret[] {
  if (looksRandom(decode(part))) return [{ value: part, label: '', secrecy: 'likely' }];
  const [, name = '', value = ''] = /^(?:[^=]*[?;/])?([^=]*)=(.*)$/s.exec(part) ?? [];
  const plain = decode(value);
  const secrecy = secrecyOf(decode(name), plain);
  if (secrecy) return [{ value, label: `${name}=`, secrecy }];
  if (depth === MAX_NESTING) return [];
  // A value may hold a URL, a query or JSON of its own.
  const fields = [...plain.matchAll(/"([\w-]+)"\s*:\s*"([^"]+)"/g)].flatMap(([, key = '', field = '']) =>
    inParameter(`${key}=${field}`, MAX_NESTING),
  );
  return [...fields, ...inLogin(loginOf(plain)), ...(plain.includes('=') ? inQuery(plain, depth + 1) : [])];
}

const inQuery = (query: string, depth: number): Secret[] =>
  query.split(/[&#]/).flatMap((part) => inParameter(part.replace(/^\?/, ''), depth));

/** A path names the game, so only what it calls a secret is one: `;jsessionid=…`, `/token=…/` or `/token/…/`. */
function inPath(path: string): Secret[] {
  const pairs = [...path.matchAll(/(?<=[/;&~])([\w-]+)([=/])(?=([^/;&~?#]+))/g)];
  return pairs
    .filter(([, name = '', joint, value = '']) => isSecretName(name) && (joint === '=' || looksRandom(value)))
    .map(([label, , , value = '']) => ({ value, label, secrecy: 'sure' }));
}

/** The secrets in a target or any other URL. It need not be a valid one. */
export function findSecrets(target: string): Secret[] {
  const login = loginOf(target);
  const [path = '', query = ''] = target.replace(login, '').split(/[?#](.*)/s);
  const route = /#([^?&]*)/.exec(target)?.[1] ?? '';
  const tokens = (target.match(JWT) ?? []).map((value): Secret => ({ value, label: '', secrecy: 'sure' }));
  return [...inLogin(login), ...tokens, ...inPath(path), ...inPath(route), ...inQuery(query, 0)].filter(
    ({ value }) => value && !isRedacted(value),
  );
}
