import { statSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { AuditError } from '../model/errors.ts';
import { isPage } from './find-page.ts';
import { withoutSecretParameters } from './hide-secrets.ts';

/** What a target's text stands for. `suffix` is a query or a fragment that follows a page's path. */
export type ParsedTarget =
  { kind: 'url'; url: string } | { kind: 'folder' | 'zip'; path: string; page?: string; suffix: string };

const HOST = /^(localhost|\[[\da-f:]+\]|[\w-]+(?=:\d)|[\p{L}\d-]+(?:\.[\p{L}\d-]+)+)(:\d+)?(?:[/?#]|$)/iu;
const MAX_NAME_LENGTH = 60;

export const isZip = (path: string): boolean => /\.zip$/i.test(path);

function kindAt(path: string): 'folder' | 'file' | undefined {
  try {
    return statSync(path).isDirectory() ? 'folder' : 'file';
  } catch {
    return undefined;
  }
}

function parsePath(path: string, suffix: string): ParsedTarget | undefined {
  const kind = kindAt(path);
  if (kind === 'folder') return { kind, path, suffix };
  if (kind && isZip(path)) return { kind: 'zip', path, suffix };
  if (kind && isPage(path)) return { kind: 'folder', path: dirname(path), page: basename(path), suffix };
  if (kind)
    throw new AuditError('target', `${path} is neither an HTML file nor a ZIP. Pass the game's page or folder.`);
  const [, archive, page] = /^(.+?\.zip)[\\/](.+)$/i.exec(path) ?? [];
  return archive && kindAt(archive) === 'file' ? { kind: 'zip', path: archive, page, suffix } : undefined;
}

/** Development servers speak plain HTTP, and public sites HTTPS. */
function withScheme(text: string): string | undefined {
  const [, host, port] = HOST.exec(text) ?? [];
  if (!host || isPage(host) || isZip(host)) return undefined;
  const isPlain = port ? port !== ':443' : /(^|\.)(localhost|local|test)$|^[\d.]+$|^\[/i.test(host);
  return `${isPlain ? 'http' : 'https'}://${text}`;
}

/** A path that exists wins over a host of the same name. */
export function parseTarget(input: string): ParsedTarget {
  const text = /^file:\/\//i.test(input) ? fileURLToPath(input) + new URL(input).search : input.trim();
  const hasScheme = /^[a-z][a-z\d+.-]+:\/\//i.test(text);
  if (text && !hasScheme) {
    const [, path = text, suffix = ''] = /^(.+?)([?#].*)$/.exec(text) ?? [];
    const local = parsePath(resolve(text), '') ?? parsePath(resolve(path), suffix);
    if (local) return local;
  }
  const url = hasScheme ? text : withScheme(text);
  if (!url) throw new AuditError('target', `There is no file or folder at "${text}". Check the path, or pass a URL.`);
  if (!/^https?:/i.test(url) || !URL.canParse(url)) {
    throw new AuditError('target', `"${text}" is not a web address. Pass an http or https URL, a folder or a ZIP.`);
  }
  return { kind: 'url', url: new URL(url).href };
}

/** Text as a folder name that every system takes. */
export function safeName(text: string): string {
  const words = text.normalize().match(/[\p{L}\p{M}\p{N}_]+(?:\.[\p{L}\p{M}\p{N}_]+)*/gu) ?? ['game'];
  const name = [...words.join('-')].slice(0, MAX_NAME_LENGTH).join('');
  return name.replace(/[.-]+$/, '').replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, '$1_');
}

export function nameOfUrl(url: string): string {
  const { host, pathname } = new URL(url);
  return safeName(host + pathname.replace(/(index)?\.html?$/i, ''));
}

export function nameOf(target: ParsedTarget): string {
  const stem = (path: string) => basename(path, extname(path));
  if (target.kind === 'url') return nameOfUrl(withoutSecretParameters(target.url));
  if (target.kind === 'zip') return safeName(stem(target.path));
  const page = stem(target.page ?? 'index');
  return safeName(page.toLowerCase() === 'index' ? basename(target.path) : page);
}

/** For callers that leave it to the audit to say what is wrong with a target. */
export function tryParseTarget(input: string): ParsedTarget | undefined {
  try {
    return parseTarget(input);
  } catch {
    return undefined;
  }
}

/** The name that a target has once it is open. A target that cannot be opened has one too, for its report. */
export function targetName(input: string): string {
  const parsed = tryParseTarget(input);
  if (parsed) return nameOf(parsed);
  const shown = withoutSecretParameters(input);
  return safeName(basename(shown, extname(shown)));
}
