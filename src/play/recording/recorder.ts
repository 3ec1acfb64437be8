import type { Session } from '../../browser/session.ts';
import { thumbnail } from '../../browser/windows.ts';
import type { LiveMessage } from '../../model/calls/live.ts';
import type { PlayRecording } from '../../model/play-recording.ts';
import type { RecordedInput } from '../../model/recorded-input.ts';
import { checkpointsOf } from './checkpoints.ts';
import { GLANCE_EVERY_MS, type Glance, glance } from './glance.ts';

export type Conditions = Pick<PlayRecording, 'viewport' | 'seed' | 'epochMs'>;

/** Keeps what a person does in one load, and what the game shows meanwhile. */
export class Recorder {
  /** The game time of the latest frame, which is that of the inputs after it. */
  nowMs = 0;
  /** The last that was typed. It is no part of the recording. */
  password: string | undefined;
  readonly #conditions: Conditions;
  readonly #inputs: RecordedInput[] = [];
  readonly #glances: Glance[] = [];

  constructor(conditions: Conditions) {
    this.#conditions = conditions;
  }

  hear(message: LiveMessage, session: Session): void {
    if ('tickMs' in message) {
      this.nowMs = Math.max(this.nowMs, Math.round((session.nowMs + message.tickMs) * 1000) / 1000);
      return;
    }
    if (message.password !== undefined) {
      this.password = message.password;
      // One line stands for the whole password, so that its length is not kept either.
      const last = this.#inputs.findLastIndex(({ action }) => action.kind !== 'point' && action.kind !== 'keyup');
      if (this.#inputs[last]?.action.kind === 'password') this.#inputs.splice(last, 1);
    }
    this.add(message.action);
  }

  add(action: RecordedInput['action']): void {
    this.#inputs.push({ atMs: this.nowMs, action });
  }

  get isGlanceDue(): boolean {
    return this.nowMs - (this.#glances.at(-1)?.atMs ?? 0) >= GLANCE_EVERY_MS;
  }

  /** The game need not wait for the picture that is returned. */
  async glance(session: Session): Promise<{ picture: Promise<unknown> } | undefined> {
    const seen = await glance(session, this.nowMs);
    // A replay looks before it gives a frame's inputs. A pointer that only moves leaves the picture as it is.
    const latest = this.#inputs.findLast(({ action }) => !['point', 'turn', 'mark'].includes(action.kind));
    if (latest?.atMs === seen.atMs) return undefined;
    this.#glances.push(seen);
    return { picture: thumbnail(session).then((picture) => Object.assign(seen, { picture })) };
  }

  /** All up to the last glance, and a mark after it. Later inputs, such as those that closed the window, are left out. */
  get recording(): PlayRecording {
    const durationMs = this.#glances.at(-1)?.atMs ?? 0;
    const inputs = this.#inputs
      .filter(({ atMs, action }) => atMs < durationMs || action.kind === 'mark')
      .map(({ atMs, action }) => ({ atMs: Math.min(atMs, durationMs), action }));
    const firstInputMs = inputs.find(({ action }) => action.kind !== 'rate' && action.kind !== 'point')?.atMs;
    return { ...this.#conditions, durationMs, inputs, checkpoints: checkpointsOf(this.#glances, firstInputMs ?? 0) };
  }
}
