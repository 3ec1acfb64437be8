import { existsSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { AuditError, messageOf } from '../model/errors.ts';
import type { Result } from '../model/result.ts';
import type { Trace } from '../model/trace.ts';
import { renderHtml } from '../report/html/html.ts';
import { withoutPictures } from '../report/json.ts';
import { renderJunit } from '../report/junit.ts';
import { renderMarkdown } from '../report/markdown.ts';
import { type FileLocator, renderSarif } from '../report/sarif.ts';
import { toJson, writeWhole } from './files.ts';
import type { Format } from './options.ts';
import { saveRun } from './saved-run.ts';

/** A game's file is under the target, or, named by a source map of a build, beside it or under the working folder. */
export const locateFile: FileLocator = ({ target }, file) => {
  const paths = file ? [join(target, file), join(dirname(target), file), file] : [join(target, 'index.html'), target];
  const found = paths.find((path) => existsSync(path));
  return found ? relative('.', resolve(found)) : (file ?? target);
};

const REPORTS: Record<Format, { file: string; render(result: Result): string }> = {
  html: { file: 'report.html', render: renderHtml },
  json: { file: 'report.json', render: (result) => toJson(withoutPictures(result)) },
  junit: { file: 'report.xml', render: (result) => renderJunit([result]) },
  sarif: { file: 'report.sarif', render: (result) => renderSarif([result], locateFile) },
  markdown: { file: 'report.md', render: (result) => renderMarkdown([result]) },
};

export const renderReport = (result: Result, format: Format): string => REPORTS[format].render(result);

/** Writes a result in each format, and a verified fix's script. It returns the reports' paths. */
export async function writeReports(result: Result, folder: string, formats: Format[]): Promise<string[]> {
  if (result.fix) await writeWhole(join(folder, basename(result.fix.fileName)), result.fix.script);
  return Promise.all(
    [...new Set(formats)].map(async (format) => {
      const path = join(folder, REPORTS[format].file);
      await writeWhole(path, renderReport(result, format));
      return path;
    }),
  );
}

/** Writes the saved run and the reports, and returns the reports' paths. */
export async function writeOutputs(trace: Trace, result: Result, folder: string, formats: Format[]): Promise<string[]> {
  await saveRun(trace, folder);
  return writeReports(result, folder, formats);
}

/** In a GitHub Actions job, adds the results to its summary page. */
export async function appendJobSummary(results: Result[]): Promise<void> {
  const path = process.env.GITHUB_STEP_SUMMARY;
  if (!path) return;
  await appendFile(path, `${renderMarkdown(results)}\n`).catch((error) => {
    throw new AuditError('output', `Cannot write the job summary (${messageOf(error)}).`);
  });
}
