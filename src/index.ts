import type { Config } from './config/config.ts';
import { check, type Options, optionsSchema } from './config/options.ts';
import { requireReplaceable } from './files/own-files.ts';
import type { Progress } from './model/progress.ts';
import type { Result } from './model/result.ts';
import { judge } from './run/judge/judge.ts';
import { outputFiles, SNAPSHOT_FILES } from './run/output/output-files.ts';
import { writeOutputs } from './run/output/outputs.ts';
import { makePlan } from './run/plan.ts';
import { recordGame } from './run/record-game.ts';
import { targetName } from './target/parse-target.ts';

export type { Page } from 'puppeteer-core';
export type { Format } from './config/options.ts';
export type { AuditId } from './model/audit-id.ts';
export { AuditError } from './model/errors.ts';
export type { Exhibit } from './model/exhibit.ts';
export type { AuditResult, BatchResult, Finding, OverallVerdict, Result, Verdict } from './model/result.ts';
export type { SourceSite } from './model/source.ts';
export { renderReport as render } from './run/output/outputs.ts';
export type { Config, Progress };

export interface AuditOptions extends Omit<Options, 'allGames'> {
  /** Aborting closes the browser and rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/**
 * Audits a URL, a folder, an HTML file or a ZIP. It reads no config file, and writes reports only when `out` is given.
 * Wrong options reject with an `AuditError`; a game that does not load resolves with the verdict `error`.
 */
export async function audit(target: string, { signal, onProgress, ...options }: AuditOptions = {}): Promise<Result> {
  signal?.throwIfAborted();
  const plan = await makePlan(check(optionsSchema, options, (path) => ['options', ...path].join('.')));
  const baseline = plan.baselineOf({ name: targetName(target), target, isAlone: true });
  if (plan.out) await requireReplaceable(plan.out, outputFiles(plan.settings, plan.formats));
  else if (plan.settings.heapSnapshot) await requireReplaceable('.', SNAPSHOT_FILES);
  const trace = await recordGame(target, plan.settings, {
    ...plan.recordOptions,
    artifactDir: plan.out,
    signal,
    onProgress,
  });
  signal?.throwIfAborted();
  const result = judge(trace, baseline);
  if (plan.out) await writeOutputs(trace, result, plan.out, plan.formats);
  return result;
}

/** Gives a config file its types. */
export const defineConfig = (config: Config): Config => config;
