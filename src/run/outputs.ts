import { join } from 'node:path';
import type { Result } from '../model/result.ts';
import type { Run } from './audit.ts';
import { toJson, writeWhole } from './files.ts';
import type { Format } from './options.ts';
import { saveRun } from './saved-run.ts';

const RENDERERS: Partial<Record<Format, { file: string; render(result: Result): string }>> = {
  json: { file: 'report.json', render: toJson },
};

/** Writes a result in each format, and returns the files' paths. */
export async function writeReports(result: Result, folder: string, formats: Format[]): Promise<string[]> {
  const paths = [];
  for (const format of new Set(formats)) {
    const renderer = RENDERERS[format];
    if (!renderer) continue;
    const path = join(folder, renderer.file);
    await writeWhole(path, renderer.render(result));
    paths.push(path);
  }
  return paths;
}

/** Writes the saved run and the reports, and returns the reports' paths. */
export async function writeOutputs({ trace, result }: Run, folder: string, formats: Format[]): Promise<string[]> {
  await saveRun(trace, folder);
  return writeReports(result, folder, formats);
}
