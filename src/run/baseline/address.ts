import { createHash } from 'node:crypto';
import { join, relative, resolve, sep } from 'node:path';
import { redactTarget } from '../../target/hide-secrets.ts';
import { type ParsedTarget, tryParseTarget } from '../../target/parse-target.ts';

/** Parameters that change from run to run and choose no other game: versions, times and logins. */
const PASSING =
  /^(_|v|t|ts|cb|ver|version|build|rev|sha|commit|key|sig|code)$|token|secret|auth|session|signature|expires|^x-amz-/i;

/** A digest, since a baseline is committed and a parameter may be a secret. */
function choiceIn(suffix: string): string {
  const parameters = suffix.split(/[?#&]/).filter((part) => part && !PASSING.test(part.split('=')[0] ?? ''));
  if (parameters.length === 0) return '';
  return `?${createHash('sha256').update(parameters.sort().join('&')).digest('hex').slice(0, 8)}`;
}

/** A saved run is judged again where its game may not be. */
function missingPath(target: string): ParsedTarget {
  const [path = '', suffix = ''] = target.split(/(?=[?#])(.*)/s);
  return { kind: 'folder', path: resolve(path), suffix };
}

/** With the target's secrets in the digest, as older baselines have it. */
export function addressAsWritten(target: string, folder: string): string {
  const parsed = tryParseTarget(target) ?? missingPath(target);
  if (parsed.kind === 'url') {
    const { host, pathname, search, hash } = new URL(parsed.url);
    return `//${host}${pathname.replace(/\/(index\.html?)?$/i, '')}${choiceIn(search + hash)}`;
  }
  const path = join(parsed.path, parsed.page ?? '').replace(/[\\/]index\.html?$/i, '');
  return (relative(folder, path).replaceAll(sep, '/') || '.') + choiceIn(parsed.suffix);
}

/** What tells a game from another of its name, however its target is spelled. A path starts from `folder`. */
export const addressOf = (target: string, folder = '.'): string => addressAsWritten(redactTarget(target), folder);
