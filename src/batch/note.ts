import { basename, dirname, resolve, sep } from 'node:path';
import type { Result } from '../model/result.ts';
import type { Settings } from '../model/settings.ts';
import { renderNote } from '../report/batch/note.ts';
import { developerCommand } from '../run/judge/reproduce.ts';
import { tryParseTarget } from '../target/parse-target.ts';

/** The note for a game's developer. It names the file that they sent, and not the folder that it lies in here. */
export function noteFor(result: Result, settings: Settings): string {
  const { target } = result;
  const render = (submitted: string, about = result): string =>
    renderNote(about, submitted, (ids) => developerCommand(ids.length > 0 ? ids : settings.only, settings));
  if (tryParseTarget(target)?.kind === 'url') return render(target);
  const [, path = target, inside = ''] = /^(.*?\.zip)(\/.*)$/i.exec(target) ?? [];
  const name = basename(resolve(path));
  const spellings = [resolve(path), ...(dirname(path) === '.' ? [] : [path, dirname(path) + sep + name])];
  const withoutFolder = (text: string): string =>
    spellings.reduce((rest, spelling) => rest.replaceAll(spelling, () => name), text);
  return render(name + inside, {
    ...result,
    error: result.error && withoutFolder(result.error),
    audits: result.audits.map((audit) => ({ ...audit, summary: withoutFolder(audit.summary) })),
  });
}
