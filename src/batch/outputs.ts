import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Result } from '../model/result.ts';
import { renderCsv } from '../report/batch/csv.ts';
import { renderIndex } from '../report/batch/index-page.ts';
import type { FileCheck } from '../report/batch/summary.ts';
import { renderJunit } from '../report/junit.ts';
import { renderMarkdown } from '../report/markdown.ts';
import { renderSarif } from '../report/sarif.ts';
import { toJson, writeWhole } from '../run/files.ts';
import type { Format } from '../run/options.ts';
import { locateFile } from '../run/outputs.ts';

export const BATCH_FILES = {
  html: 'index.html',
  csv: 'results.csv',
  json: 'results.json',
  junit: 'results.xml',
  sarif: 'results.sarif',
  markdown: 'results.md',
};

const ALWAYS = ['html', 'csv', 'json', 'junit'] as const;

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
  for (const format of new Set([...ALWAYS, ...formats])) {
    const path = join(out, BATCH_FILES[format]);
    await writeWhole(path, render[format]());
    paths.push(path);
  }
  return paths;
}
