import type { Mark, RecordedInput } from './recorded-input.ts';
import type { Viewport } from './viewport.ts';

/** What a recording types where the player typed a password. */
export const PASSWORD_VARIABLE = 'LOOP_AUDIT_PASSWORD';
/** The rate of a recording that names none. */
export const USUAL_RATE_HZ = 60;
export const MAX_RECORDING_MS = 3_600_000;

/** What the game showed at one moment of a recording. A replay that does not show most of it has gone astray. */
export interface Checkpoint {
  atMs: number;
  /** Words, buttons and looks. */
  shows: string[];
  /** A digest of where everything was, which only an exact replay repeats. */
  state?: string;
  picture?: string;
}

/** What a person did in `loop-audit play`, with all else that decides what the game does. */
export interface PlayRecording {
  viewport: Viewport;
  seed: number;
  /** The date when the game's clock reads 0. */
  epochMs: number;
  durationMs: number;
  /** In order of time, as the checkpoints are. */
  inputs: RecordedInput[];
  checkpoints: Checkpoint[];
  /** Rates have been compared up to here already. */
  auditedMs?: number;
}

/** How a replay went. */
export interface Replayed {
  /** The real time that it took. */
  realMs: number;
  /** All that was drawn at its end was where the player had left it. */
  isExact: boolean;
  astray?: { checkpoint: Checkpoint; missing: string[]; picture: string };
}

/** The time of the last mark of that name. */
export const markedMs = ({ inputs }: PlayRecording, name: Mark): number | undefined =>
  inputs.findLast(({ action }) => action.kind === 'mark' && action.name === name)?.atMs;

/** Where the driver takes over. After an unmount, the end of a recording is outside the game. */
export function entryMsOf(recording: PlayRecording): number {
  const [mountMs = 0, unmountMs = 0] = [markedMs(recording, 'mount'), markedMs(recording, 'unmount')];
  return markedMs(recording, 'play') ?? (unmountMs > mountMs ? unmountMs : recording.durationMs);
}

/** Such as `1:05`. */
export const formatClock = (atMs: number): string =>
  `${Math.floor(atMs / 60_000)}:${String(Math.floor(atMs / 1000) % 60).padStart(2, '0')}`;
