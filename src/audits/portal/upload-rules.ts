import { sum } from '../../analysis/statistics.ts';
import { formatBytes } from '../../model/format.ts';
import type { PortalFacts } from '../../model/recordings/portal-facts.ts';
import { type Checked, type Checks, checked, ifPlayed, noneOf, type PortalEvidence, unmeasured } from './rule.ts';

/** The game's files, and the paths that it asked its own host for. */
type Upload = NonNullable<PortalFacts['upload']> & { asked: URL[] };

/** A URL does not show which files were uploaded. */
const ofUpload =
  <Value>(expect: (value: Value) => string, check: (expected: string, upload: Upload, value: Value) => Checked) =>
  (value: Value, { upload, visit }: PortalEvidence): Checked => {
    if (!upload) return unmeasured(expect(value), "needs the game's ZIP or folder");
    // A browser asks for `/favicon.ico` by itself, and Yandex serves `/sdk.js`.
    const asked = visit.requests
      .filter(({ outcome, method }) => outcome !== 'answered' && method === 'GET')
      .map(({ url }) => new URL(url))
      .filter(({ origin, pathname }) => upload.subfolderUrl.startsWith(`${origin}/`) && pathname !== '/favicon.ico');
    return check(expect(value), { ...upload, asked }, value);
  };

/** A game asks for most of its files only once it is played. */
const ofRequests: typeof ofUpload = (expect, check) => (value, evidence) =>
  ifPlayed(evidence, ofUpload(expect, check)(value, evidence));

function pathOf({ pathname }: URL, subfolderUrl: string): string {
  const path = pathname.replace(new URL(subfolderUrl).pathname, '/').slice(1);
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

type SizeRule = 'maxFiles' | 'maxTotalBytes' | 'maxFileBytes';
type NameRule = 'maxPathLength' | 'fileNamePattern' | 'rootFiles' | 'relativePaths' | 'exactCase';

export const UPLOAD_CHECKS: Checks<SizeRule | NameRule> = {
  maxFiles: ofUpload(
    (limit) => `at most ${limit} files`,
    (expected, { files: { length } }, limit) => {
      const fix = 'Pack images into atlases and sounds into sprites, and leave source files out.';
      const fault = { message: 'The game has too many files.', fix, magnitude: length };
      return checked(expected, `${length} files`, length > limit && fault);
    },
  ),
  maxTotalBytes: ofUpload(
    (limit) => `at most ${formatBytes(limit)} in all`,
    (expected, { files }, limit) => {
      const magnitude = sum(files.map(({ bytes }) => bytes));
      const fix = 'Compress textures and audio, and leave out files that the game does not load.';
      const fault = { message: 'The game is too large.', fix, magnitude };
      return checked(expected, formatBytes(magnitude), magnitude > limit && fault);
    },
  ),
  maxFileBytes: ofUpload(
    (limit) => `at most ${formatBytes(limit)} a file`,
    (expected, { files }, limit) => {
      const large = files
        .filter(({ bytes }) => bytes > limit)
        .map(({ path, bytes }) => `${path} (${formatBytes(bytes)})`);
      return noneOf(expected, large, 'A file is too large.', 'Split the file, or compress what is in it.');
    },
  ),
  maxPathLength: ofUpload(
    (limit) => `paths of at most ${limit} characters`,
    (expected, { files }, limit) => {
      const paths = files.map(({ path }) => path).filter((path) => path.length > limit);
      return noneOf(expected, paths, 'A path is too long.', 'Shorten the names of the file and its folders.');
    },
  ),
  fileNamePattern: ofUpload(
    (pattern) => `file names that match ${pattern}`,
    (expected, { files }, pattern) => {
      const allowed = new RegExp(pattern);
      const paths = files.map(({ path }) => path).filter((path) => path.split('/').some((part) => !allowed.test(part)));
      return noneOf(expected, paths, 'A file name has a character that is not allowed.', 'Rename the file.');
    },
  ),
  rootFiles: ofUpload(
    (names) => `${names.join(' and ')} at the root`,
    (expected, { files, wrappedIn }, names) => {
      if (wrappedIn) {
        const fault = {
          message: 'The ZIP wraps the game in a folder.',
          fix: "Zip the folder's contents, not the folder.",
        };
        return checked(expected, `everything is in the folder ${wrappedIn}`, fault);
      }
      const missing = names.filter((name) => !files.some(({ path }) => path === name)).map((name) => `no ${name}`);
      return noneOf(expected, missing, 'A file is missing from the root.', 'Put it at the top of the ZIP.');
    },
  ),
  relativePaths: ofRequests(
    () => 'relative paths only',
    (expected, { asked, subfolderUrl }) =>
      noneOf(
        expected,
        asked.filter(({ href }) => !href.startsWith(subfolderUrl)).map(({ pathname }) => pathname),
        'The game asks for a file by an absolute path, which breaks once it is hosted in a subfolder.',
        "Drop the leading slash. With Vite, set `base: './'`; with webpack, `output.publicPath: 'auto'`.",
      ),
  ),
  exactCase: ofRequests(
    () => 'file names in their exact letter case',
    (expected, { asked, files, subfolderUrl }) => {
      const paths = new Set(files.map(({ path }) => path));
      const byLowerCase = new Map([...paths].map((path) => [path.toLowerCase(), path]));
      const wrong = asked.flatMap((url) => {
        const path = pathOf(url, subfolderUrl);
        const real = byLowerCase.get(path.toLowerCase());
        return real && !paths.has(path) ? `${path} (the file is ${real})` : [];
      });
      const message = 'The game asks for a file in another letter case, which works only on Windows and macOS.';
      return noneOf(expected, wrong, message, 'Spell the name in the code as the file is spelled.');
    },
  ),
};
