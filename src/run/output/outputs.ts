import { existsSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import type { Format } from '../../config/options.ts';
import { toJson } from '../../files/files.ts';
import { writeOwn } from '../../files/own-files.ts';
import { AuditError, messageOf } from '../../model/errors.ts';
import type { Result } from '../../model/result.ts';
import type { Trace } from '../../model/trace.ts';
import { type HtmlOptions, renderHtml } from '../../report/html/html.ts';
import { withoutPictures } from '../../report/json.ts';
import { renderJunit } from '../../report/junit.ts';
import { renderMarkdown } from '../../report/markdown.ts';
import { type FileLocator, renderSarif } from '../../report/sarif.ts';
import { FIX_FILE, PATCH_FILE, REPORT_FILES } from './output-files.ts';
import { saveRun } from './saved-run.ts';

/** A game's file is under the target, or, named by a source map of a build, beside it or under the working folder. */
export const locateFile: FileLocator = ({ target }, file) => {
  const paths = file ? [join(target, file), join(dirname(target), file), file] : [join(target, 'index.html'), target];
  const found = paths.find((path) => existsSync(path));
  return found ? relative('.', resolve(found)) : (file ?? target);
};

const RENDERERS: Record<Format, (result: Result, options?: HtmlOptions) => string> = {
  html: renderHtml,
  json: (result) => toJson(withoutPictures(result)),
  junit: (result) => renderJunit([result]),
  sarif: (result) => renderSarif([result], locateFile),
  markdown: (result) => renderMarkdown([result]),
};

export const renderReport = (result: Result, format: Format): string => RENDERERS[format](result);

/** Writes a result in each format, and a verified script and patch. It returns the reports' paths. */
export async function writeReports(
  result: Result,
  folder: string,
  formats: Format[],
  options?: HtmlOptions,
): Promise<string[]> {
  if (result.fix) await writeOwn(folder, FIX_FILE, result.fix.script);
  if (result.patch) await writeOwn(folder, PATCH_FILE, result.patch.diff);
  return Promise.all(
    [...new Set(formats)].map(async (format) =>
      writeOwn(folder, REPORT_FILES[format], RENDERERS[format](result, options)),
    ),
  );
}

/** Writes the saved run and the reports, and returns the reports' paths. */
export async function writeOutputs(trace: Trace, ...reports: Parameters<typeof writeReports>): Promise<string[]> {
  const [, folder] = reports;
  await saveRun(trace, folder);
  return writeReports(...reports);
}

/** In a GitHub Actions job, adds the results to its summary page. */
export async function appendJobSummary(results: Result[]): Promise<void> {
  const path = process.env.GITHUB_STEP_SUMMARY;
  if (!path) return;
  await appendFile(path, `${renderMarkdown(results)}\n`).catch((error) => {
    throw new AuditError('output', `Cannot write the job summary (${messageOf(error)}).`);
  });
}
