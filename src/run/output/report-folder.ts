import { join } from 'node:path';
import { addressOf } from '../baseline/address.ts';
import { loadRun, runFileAt } from './saved-run.ts';

/** Gives each game a folder of its name. A folder that holds a namesake's run is left to that game. */
export function folderGiver(): (parent: string, name: string, target: string) => Promise<string> {
  const given = new Set<string>();
  return async (parent, name, target) => {
    for (let count = 1; ; count++) {
      const folder = join(parent, count === 1 ? name : `${name}-${count}`);
      if (given.has(folder.toLowerCase())) continue;
      const earlier = await loadRun(runFileAt(folder)).catch(() => undefined);
      if (earlier && addressOf(earlier.target) !== addressOf(target)) continue;
      given.add(folder.toLowerCase());
      return folder;
    }
  };
}
