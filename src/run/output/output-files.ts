import type { Format } from '../../config/options.ts';
import type { Settings } from '../../model/settings.ts';

export const RUN_FILE = 'run.json.gz';
export const FIX_FILE = 'loop-audit-fix.js';
export const PATCH_FILE = 'loop-audit-fix.patch';
export const SNAPSHOT_FILES = ['leaks.heapsnapshot', 'memory.heapsnapshot', 'memory-restarts.heapsnapshot'];

export const REPORT_FILES: Record<Format, string> = {
  html: 'report.html',
  json: 'report.json',
  junit: 'report.xml',
  sarif: 'report.sarif',
  markdown: 'report.md',
};

/** All that an audit may write into its folder. */
export const outputFiles = (
  { tryFix, heapSnapshot }: Pick<Settings, 'tryFix' | 'heapSnapshot'>,
  formats: Format[] = [],
): string[] => [
  ...formats.map((format) => REPORT_FILES[format]),
  ...(tryFix ? [FIX_FILE, PATCH_FILE] : []),
  ...(heapSnapshot ? SNAPSHOT_FILES : []),
  RUN_FILE,
];
