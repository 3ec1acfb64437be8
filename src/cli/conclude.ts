import { toJson } from '../files/files.ts';
import { hasCode, messageOf } from '../model/errors.ts';
import type { Result } from '../model/result.ts';
import { exitCodeOf } from '../model/verdict.ts';
import { withoutPictures } from '../report/json.ts';
import { stdoutScreen } from '../report/terminal/style.ts';
import { renderTally, renderTerminal } from '../report/terminal/terminal.ts';
import { openInBrowser } from '../run/output/open.ts';
import { appendJobSummary } from '../run/output/outputs.ts';
import type { Invocation } from './invocation.ts';
import { printNotice } from './print-notice.ts';

export interface Written {
  result: Result;
  /** Absent when they could not be written. */
  files?: string[];
}

/** A full disk does not cost the result: it is still shown, though the command does not exit 0. */
export const keep = (result: Result, writing: Promise<string[]>): Promise<Written> =>
  writing.then(
    (files) => ({ result, files }),
    (error) => {
      if (!hasCode(error, 'output')) throw error;
      printNotice(messageOf(error));
      return { result };
    },
  );

/** Shows one game as soon as it is done. */
export function show({ result, files }: Written, { json }: Invocation): void {
  if (!json) process.stdout.write(`\n${renderTerminal(result, stdoutScreen(), files)}`);
  else if (result.error) printNotice(result.error);
}

/** Ends a command. `many` asks for the form that has a list of results. */
export async function conclude(games: Written[], { json, open }: Invocation, many = false): Promise<void> {
  const results = games.map(({ result }) => withoutPictures(result));
  await appendJobSummary(results).catch((error) => printNotice(messageOf(error)));
  if (json) process.stdout.write(toJson(many ? { schemaVersion: 1, results } : results[0]));
  else if (results.length > 1) process.stdout.write(`\n${renderTally(results, stdoutScreen())}`);
  process.exitCode = exitCodeOf(games.every(({ files }) => files) ? results : [...results, { verdict: 'error' }]);
  const pages = games.flatMap(({ files = [] }) => files).filter((file) => file.endsWith('.html'));
  if (open) await Promise.all(pages.map(openInBrowser));
}
