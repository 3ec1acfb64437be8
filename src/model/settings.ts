import type { AuditId } from './audit-id.ts';
import type { PlayRecording } from './play-recording.ts';
import type { PortalProfile } from './portal-profile.ts';
import type { Step } from './step.ts';
import type { Viewport } from './viewport.ts';

export interface Ignore {
  audit: AuditId;
  kind?: string;
  entity?: string;
  file?: string;
  reason: string;
}

/** What decides a run and its verdicts. Plain data: it is saved with the run, so it holds no secret. */
export interface Settings {
  /** Display rates in Hz; the first is the reference. */
  rates: number[];
  /** Empty means all. */
  only: AuditId[];
  skip: AuditId[];
  /** It is replayed before the start steps. */
  recording?: PlayRecording & { file: string };
  start?: Step[];
  mount?: Step[];
  unmount?: Step[];
  cycles: number;
  playMs: number;
  /** The longest absence that `stall` tries. */
  stallMs: number;
  /** The game is meant to catch up after an absence, as idle and multiplayer games are. */
  catchUp: boolean;
  viewport: Viewport;
  localOnly: boolean;
  /** Lets automatic play send POSTs, beacons and socket messages to real servers. */
  allowWrites: boolean;
  /** Lets the game reach loopback and private addresses other than its own origin. */
  allowPrivate: boolean;
  sdkStandIns: boolean;
  profile?: PortalProfile;
  /** On a hub, audits every game that it links to. */
  allGames: boolean;
  tryFix: boolean;
  heapSnapshot: boolean;
  timeoutMs: number;
  thresholds: Partial<Record<AuditId, Record<string, number>>>;
  /** `warn` caps an audit's verdict, `fail` raises its warnings, `off` leaves it out. */
  levels: Partial<Record<AuditId, 'fail' | 'warn' | 'off'>>;
  ignores: Ignore[];
  strict: boolean;
  /** What `--config` named, or false for `--no-config`. A command that repeats the run needs it: a scenario has no flag. */
  configFile?: string | false;
}

export const DEFAULT_SETTINGS: Settings = {
  rates: [60, 90, 120, 144, 165, 240],
  only: [],
  skip: [],
  cycles: 20,
  playMs: 10_000,
  stallMs: 30_000,
  catchUp: false,
  viewport: { width: 1280, height: 720 },
  localOnly: false,
  allowWrites: false,
  allowPrivate: false,
  sdkStandIns: true,
  allGames: false,
  tryFix: false,
  heapSnapshot: false,
  timeoutMs: 120_000,
  thresholds: {},
  levels: {},
  ignores: [],
  strict: false,
};

/** A login. It goes to the target's origin alone and is never saved. */
export interface Credentials {
  headers?: Record<string, string>;
  cookies?: Record<string, string>;
}
