import type { Page } from 'puppeteer-core';
import type { Host, HostOptions } from '../../browser/host.ts';
import type { Rewrite } from '../../browser/network.ts';
import type { Repair } from '../../gather/blame/repair.ts';
import type { Progress } from '../../model/progress.ts';
import type { Credentials } from '../../model/settings.ts';
import type { Recordings } from '../../model/trace.ts';

export interface RecordOptions extends Partial<HostOptions> {
  /** A browser to borrow; without one, a browser is started and closed. */
  host?: Host;
  /** How many sessions run side by side. */
  parallelSessions?: number;
  credentials?: Credentials;
  /** The target is a row of a list, which a stranger may have written, and not one that the user typed or configured. */
  listed?: boolean;
  /** Leads to gameplay in place of start steps. */
  scenario?(page: Page): Promise<void>;
  /** Scripts that run in every document before the game. */
  scripts?: string[];
  repairs?: Repair[];
  /** Changes the game's code in every load. */
  rewrite?: Rewrite;
  /** Recordings that are already made and are not made again. */
  known?: Partial<Recordings>;
  /** The folder for files that go beside the report. */
  artifactDir?: string;
  onProgress?(progress: Progress): void;
}
