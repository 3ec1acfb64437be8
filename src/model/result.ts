import type { AuditId } from './audit-id.ts';
import type { Exhibit, Screenshot } from './exhibit.ts';
import type { SourceSite } from './source.ts';

export type Verdict = 'pass' | 'warn' | 'fail' | 'inconclusive' | 'skipped' | 'error';
export type OverallVerdict = Exclude<Verdict, 'skipped'>;

/** A statement as it is written and, where the fix is that statement alone, as it should be. */
export interface Change {
  source: SourceSite;
  before: string;
  after?: string;
}

/** A fault as an audit states it. */
export interface Fault {
  /** Kebab-case and stable: baselines and ignores refer to it. */
  kind: string;
  level: 'fail' | 'warn';
  /** One sentence for a person: what goes wrong. */
  message: string;
  measured: string;
  expected: string;
  /** How bad it is, larger being worse, so that a baseline can tell when it grows. */
  magnitude?: number;
  /** The same at each rate, so that a baseline holds when other rates are audited. */
  magnitudes?: Record<number, number>;
  entity?: string;
  source?: SourceSite;
  /** A line is `proven` if the fault went when the `changes` were made in the running game. */
  certainty?: 'proven' | 'likely';
  /** Every statement that must change. The first is at `source`. */
  changes?: Change[];
  /** Other places that take part: the loop's registration, a second listener. */
  related?: { label: string; source: SourceSite }[];
  /** From a root down to the retained object. */
  retainers?: string[];
  /** The faults that this one causes, each as it would be stated alone. */
  parts?: Fault[];
  fix: string;
}

export interface Finding extends Fault {
  /** Stays the same when lines move or a bundle's hash changes. */
  id: string;
  reproduce: string;
  /** What the entity looks like, where it goes by a name from the game's code. */
  appearance?: string;
  /** Why it does not count: an ignore's reason, or that the baseline has it. */
  accepted?: string;
  parts?: Finding[];
}

/** What an audit compared, and what it could not. */
export interface Coverage {
  /** Game time in play. */
  playedMs?: number;
  /** The controls that were used, and those that were found but not worked, in `--start` form. */
  controls?: string[];
  unusedControls?: string[];
  /** How many quantities were compared. */
  signals?: number;
  /** The share of the game's own JavaScript that ran, from 0 to 1. */
  codeShare?: number;
  /** What was left out, by the time limit or for another reason. */
  cut: string[];
}

export interface AuditResult {
  id: AuditId;
  question: string;
  verdict: Verdict;
  /** What it means for the game's verdict: `strict` raises a warning, and an optional `inconclusive` only warns. */
  countsAs: OverallVerdict;
  summary: string;
  findings: Finding[];
  /** A result that a batch of 0.1.0 stored has none. */
  coverage?: Coverage;
  metrics: Record<string, unknown>;
  exhibits: Exhibit[];
}

export interface Cost {
  wallMs: number;
  /** Game time and frames, summed over all runs. */
  simulatedMs: number;
  frames: number;
  /** How many times the page was loaded. */
  loads?: number;
}

/** A drop-in script under which the game passed a second audit. */
export interface VerifiedFix {
  script: string;
  fileName: string;
  /** The line to add to the page. */
  tag: string;
  cost: string;
  audits: { id: AuditId; before: string; after: string }[];
}

/** A patch of the game's own source, with which the game passed a second audit and played as before at 60 Hz. */
export interface VerifiedPatch {
  /** As `git apply` takes it. */
  diff: string;
  fileName: string;
  audits: VerifiedFix['audits'];
}

/** A screen of a game in which play was not reached. */
export interface ScreenSeen {
  title: string;
  /** The steps that lead to it, and those that were tried on it, in `--start` form. */
  start: string;
  tried: string[];
  /** Audits the game from this screen on. */
  command: string;
  picture?: string;
}

export interface Result {
  schemaVersion: 1;
  target: string;
  name: string;
  title?: string;
  verdict: OverallVerdict;
  /** Why nothing could be measured: wrong usage, a target that did not load. */
  error?: string;
  audits: AuditResult[];
  /** How gameplay was reached, in `--start` form, and what was exercised there. */
  play?: { start: string; found: boolean; exercised: string[] };
  screens?: ScreenSeen[];
  thumbnail?: string;
  screenshots?: Screenshot[];
  fix?: VerifiedFix;
  patch?: VerifiedPatch;
  /** In a batch: the portal's profile, and when the audit ended, in ISO 8601. */
  profile?: string;
  auditedAt?: string;
  notes: string[];
  cost: Cost;
}

export interface BatchResult {
  schemaVersion: 1;
  results: Result[];
}
