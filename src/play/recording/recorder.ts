import type { Session } from '../../browser/session.ts';
import { thumbnail } from '../../browser/windows.ts';
import type { LiveMessage } from '../../model/calls/live.ts';
import type { PlayRecording } from '../../model/play-recording.ts';
import type { RecordedInput } from '../../model/recorded-input.ts';
import { checkpointsOf } from './checkpoints.ts';
import { GLANCE_EVERY_MS, type Glance, glance } from './glance.ts';

export type Conditions = Pick<PlayRecording, 'viewport' | 'seed' | 'epochMs'>;

export const toMicroseconds = (timeMs: number): number => Math.round(timeMs * 1000) / 1000;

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
      this.nowMs = Math.max(this.nowMs, toMicroseconds(session.nowMs + message.tickMs));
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
  async glance(session: Session): Promise<{ picture: Promise<unknown> }> {
    const seen = await glance(session, this.nowMs);
    // A replay gives the inputs that are earlier than a glance before it, and these have all been seen.
    seen.atMs = this.nowMs = toMicroseconds(this.nowMs + 0.001);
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
