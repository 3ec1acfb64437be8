import type { Absences } from './recordings/absences.ts';
import type { Background } from './recordings/background.ts';
import type { Format1Recordings } from './recordings/format-1.ts';
import type { FrameCost } from './recordings/frame-cost.ts';
import type { Gameplay } from './recordings/gameplay.ts';
import type { Garbage } from './recordings/garbage.ts';
import type { Hub } from './recordings/hub.ts';
import type { Loading } from './recordings/loading.ts';
import type { LongPlay } from './recordings/long-play.ts';
import type { MountSearch } from './recordings/mount-search.ts';
import type { Mounts } from './recordings/mounts.ts';
import type { Outage } from './recordings/outage.ts';
import type { PageErrors } from './recordings/page-errors.ts';
import type { PortalFacts } from './recordings/portal-facts.ts';
import type { Rehearsal } from './recordings/rehearsal.ts';
import type { Remounts } from './recordings/remounts.ts';
import type { SlowPlay } from './recordings/slow-play.ts';
import type { Taps } from './recordings/taps.ts';
import type { Sample, TimedPlay } from './recordings/timed-play.ts';
import type { Cost, VerifiedFix, VerifiedPatch } from './result.ts';
import type { Settings } from './settings.ts';

/** What each gatherer records. All of it is plain JSON. */
export interface Recordings {
  gameplay: Gameplay;
  timedPlay: TimedPlay;
  absences: Absences;
  opening: Sample[];
  pageErrors: PageErrors;
  taps: Taps;
  slowPlay: SlowPlay;
  background: Background;
  hub: Hub;
  entrance: MountSearch;
  mounts: Mounts;
  remounts: Remounts;
  longPlay: LongPlay;
  loading: Loading;
  outage: Outage;
  portalFacts: PortalFacts;
  rehearsal: Rehearsal;
  garbage: Garbage;
  frameCost: FrameCost;
}

export type RecordingId = keyof Recordings;

/** A part of a recording that was not made, or not made on the real game. No audit that needs the recording passes. */
export interface Gap {
  scenario: RecordingId;
  /** A sentence that says what is missing and what to pass. */
  reason: string;
}

export const FORMAT_VERSION = 2;

/** A saved run: all that the audits need, with no browser. */
export interface Trace {
  formatVersion: typeof FORMAT_VERSION;
  /** As the user gave it. */
  target: string;
  name: string;
  /** For one game of a hub, whose page has the hub's title. */
  title?: string;
  settings: Settings;
  recordings: Partial<Recordings> & { format1?: Format1Recordings };
  /** Why a gatherer made no recording. */
  failures: Partial<Record<RecordingId, string>>;
  gaps?: Gap[];
  /** Why nothing could be recorded. */
  error?: string;
  fix?: VerifiedFix;
  patch?: VerifiedPatch;
  notes: string[];
  cost: Cost;
}
