import type { Page } from 'puppeteer-core';
import type { Host, HostOptions } from '../browser/host.ts';
import type { Credentials, Settings } from '../model/settings.ts';
import type { Recordings, ScenarioId, Trace } from '../model/trace.ts';

export interface Progress {
  scenario: ScenarioId;
  done: number;
  total: number;
}

export interface RecordOptions extends Partial<HostOptions> {
  /** A browser to borrow; without one, a browser is started and closed. */
  host?: Host;
  /** How many sessions run side by side. */
  lanes?: number;
  credentials?: Credentials;
  /** Leads to gameplay in place of start steps. */
  scenario?(page: Page): Promise<void>;
  /** Scripts that run in every document before the game. */
  scripts?: string[];
  /** Recordings that are already made and are not made again. */
  known?: Partial<Recordings>;
  /** The folder for files that go beside the report. */
  artifactDir?: string;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** Records the scenarios. It throws only on wrong usage: any other failure is in the trace. */
export async function record(
  _target: string,
  _settings: Settings,
  _scenarios: ScenarioId[],
  _options: RecordOptions,
): Promise<Trace> {
  throw new Error('not built');
}
