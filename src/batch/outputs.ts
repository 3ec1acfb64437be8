import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Format } from '../config/options.ts';
import { toJson } from '../files/files.ts';
import { writeOwn } from '../files/own-files.ts';
import type { Result } from '../model/result.ts';
import { renderCsv } from '../report/batch/csv.ts';
import { renderIndex } from '../report/batch/index-page.ts';
import type { FileCheck } from '../report/batch/summary.ts';
import { renderJunit } from '../report/junit.ts';
import { renderMarkdown } from '../report/markdown.ts';
import { renderSarif } from '../report/sarif.ts';
import { locateFile } from '../run/output/outputs.ts';
import { BATCH_FILES } from './folder.ts';

const ALWAYS = ['html', 'csv', 'json', 'junit'] as const;

const withUsual = (formats: Format[]) => [...new Set([...ALWAYS, ...formats])];

export const batchFiles = (formats: Format[]): string[] => withUsual(formats).map((format) => BATCH_FILES[format]);

/** Writes the files that cover the whole batch, and returns their paths. */
export async function writeBatchOutputs(results: Result[], out: string, formats: Format[]): Promise<string[]> {
  const has: FileCheck = ({ name }, file) => existsSync(join(out, name, file));
  const render = {
    html: () => renderIndex(results, has),
    csv: () => renderCsv(results, has),
    json: () => toJson({ schemaVersion: 1, results }),
    junit: () => renderJunit(results),
    sarif: () => renderSarif(results, locateFile),
    markdown: () => renderMarkdown(results),
  };
  const paths: string[] = [];
  for (const format of withUsual(formats)) paths.push(await writeOwn(out, BATCH_FILES[format], render[format]()));
  return paths;
}
