import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const CHECKOUTS = join(tmpdir(), 'loop-audit-checkouts');
const GIT_FOLDERS = ['repo', 'repo/.git', '.', '.git'];

const folderName = (repo) => repo.replace('/', '+');

/** The git folder of a repository's clone, bare or not. */
export function findClone(repo, clones) {
  if (!clones) throw new Error(`${repo} has to be recorded. Give the folder of clones with --clones.`);
  const candidates = GIT_FOLDERS.map((inner) => resolve(clones, folderName(repo), inner));
  const found = candidates.find((folder) => existsSync(join(folder, 'HEAD')));
  if (!found) throw new Error(`There is no clone of ${repo} at ${join(clones, folderName(repo))}.`);
  return found;
}

/** The folder with a commit's files. It is written once, and the clone is left as it is. */
export function checkOut({ repo, commit }, clones) {
  const folder = join(CHECKOUTS, `${folderName(repo)}@${commit}`);
  if (existsSync(folder)) return folder;
  mkdirSync(CHECKOUTS, { recursive: true });
  const draft = mkdtempSync(join(CHECKOUTS, 'draft-'));
  try {
    const files = join(draft, 'files');
    mkdirSync(files);
    const env = { ...process.env, GIT_INDEX_FILE: join(draft, 'index') };
    const place = ['--git-dir', findClone(repo, clones), '--work-tree', files];
    const git = (...args) => spawnSync('git', [...place, ...args], { env, stdio: 'ignore' });
    if (git('read-tree', commit).status !== 0) throw new Error(`git cannot read ${commit} in the clone of ${repo}.`);
    // A clone without its large files makes this exit with an error, after it has written all the others.
    if (git('checkout-index', '--all').signal) throw new Error(`The checkout of ${repo} was interrupted.`);
    if (!existsSync(folder)) renameSync(files, folder);
    return folder;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
