import { unescape as decodePath } from 'node:querystring';

/** Where the files of one game are served. */
export interface Served {
  pageUrl: string;
  /** Where a folder that was built for a base path is served. */
  baseUrl?: string;
  /** The addresses of the scripts that it has loaded. */
  scripts: string[];
}

/** A script, as far as the names in its source map depend on it. */
export interface Bundle {
  url: string;
  text: string;
  /** What relative names start from. */
  mapUrl: string;
}

/** `webpack://game/./`, `webpack-internal:///(app-pages-browser)/./`, `turbopack:///[project]/`. */
const BUNDLER_PREFIX = /^(webpack(-internal)?:\/\/[^/]*\/(\([\w-]+\)\/(?=\.))?|turbopack:\/\/\/?(\[project\]\/)?)/;
const LEADING_DOTS = /^(\.\.?\/)+/;
/** A path on the developer's disk: Vite's `/@fs/`, a `file:` URL, or one with a drive letter. */
const DISK_PREFIX = /^(\/?@fs(?=\/)|file:\/\/|(?=[a-z]:\/))/i;
const VITE_CLIENT = '@vite/client';

const withoutQuery = (url: string): string => url.split(/[?#]/)[0] as string;

/** The address of the project's root. Vite serves its client there, below the base path that it was given. */
function rootOf({ pageUrl, baseUrl, scripts }: Served): string {
  const origin = new URL('/', pageUrl).href;
  const client = scripts.find((url) => url.startsWith(origin) && url.endsWith(`/${VITE_CLIENT}`));
  return client?.slice(0, -VITE_CLIENT.length) ?? baseUrl ?? origin;
}

/** A script's path from the project's root, or its URL if another site serves it. */
export function scriptPath(url: string, served: Served): string {
  const bare = withoutQuery(url);
  if (BUNDLER_PREFIX.test(bare)) return decodePath(bare.replace(BUNDLER_PREFIX, '')).replace(LEADING_DOTS, '');
  const root = [rootOf(served), new URL('/', served.pageUrl).href].find((each) => bare.startsWith(each));
  if (!root) return bare;
  const path = decodePath(bare.slice(root.length));
  if (DISK_PREFIX.test(path)) return fromDisk(path.replace(DISK_PREFIX, ''), []);
  return path === '' || path.endsWith('/') ? `${path}index.html` : path;
}

/** Cuts a path on disk down to the longest of the bundle's own names that it ends with. */
function fromDisk(path: string, names: string[]): string {
  const [name] = names.filter((each) => path.endsWith(`/${each}`)).sort((a, b) => b.length - a.length);
  return name ?? path.replace(/^.*?\/(?=node_modules\/)/, '');
}

/** The path from the project's root of a file that a source map names. */
export function sourcePath(source: string, bundle: Bundle, served: Served): string {
  const name = source.replaceAll('\\', '/');
  if (BUNDLER_PREFIX.test(name)) return scriptPath(name, served);
  const own = scriptPath(bundle.url, served);
  if (DISK_PREFIX.test(name) || name.startsWith('/')) {
    const modules = [...bundle.text.matchAll(/"\[project\]\/([^"]+?) [[(]/g)].map(([, path]) => path as string);
    return fromDisk(decodePath(withoutQuery(name).replace(DISK_PREFIX, '')), [own, ...modules]);
  }
  if (!bundle.mapUrl.startsWith('http') || !URL.canParse(name, bundle.mapUrl)) return name.replace(LEADING_DOTS, '');
  const { href } = new URL(name, bundle.mapUrl);
  // A build's sources lie above its folder, wherever that folder is served.
  const folder = new URL('.', served.pageUrl).href;
  const leavesBuild = name.startsWith('../') && bundle.mapUrl.startsWith(folder) && !href.startsWith(folder);
  return leavesBuild ? withoutQuery(name).replace(LEADING_DOTS, '') : scriptPath(href, served);
}
