import type { Session } from '../../browser/session.ts';
import { AuditError } from '../../model/errors.ts';
import type { Control } from '../../model/recordings/gameplay.ts';
import type { Viewport } from '../../model/settings.ts';
import type { Step } from '../../model/step.ts';
import { hasChanged, lookAround, type Scene } from './scene.ts';
import type { Trial } from './trials.ts';

/** Steps that were done together, and whether the screen was another afterwards. */
export interface Entry {
  steps: Step[];
  durationMs: number;
  changed: boolean;
}

export interface Lead {
  control: Control;
  sure: boolean;
  trial: Trial;
}

/** One load of the game, with a log of all that was done to it. The session must be `watching`. */
export class Visit {
  readonly session: Session;
  readonly log: Entry[] = [];
  scene: Scene;
  /** Game time since anything new was seen. */
  staleMs = 0;
  readonly #viewport: Viewport;
  readonly #seen: Set<string>;

  static async begin(session: Session, viewport: Viewport): Promise<Visit> {
    return new Visit(session, viewport, await lookAround(session, viewport));
  }

  private constructor(session: Session, viewport: Viewport, scene: Scene) {
    this.session = session;
    this.scene = scene;
    this.#viewport = viewport;
    this.#seen = new Set(scene.features);
  }

  /** Returns whether the screen changed. */
  async do(steps: Step[]): Promise<boolean> {
    await this.#run(steps);
    return (this.log.at(-1) as Entry).changed;
  }

  async try(trial: Trial): Promise<Lead | undefined> {
    const beganMs = await this.#run(trial.steps);
    const answer = trial.read(this.scene.motion, beganMs);
    return answer && { ...answer, trial };
  }

  async #run(steps: Step[]): Promise<number[]> {
    const { session } = this;
    const startMs = session.nowMs;
    const beganMs = [0];
    for (const step of steps) {
      await session.perform([step]).catch(unlessGone);
      beganMs.push(session.nowMs - startMs);
    }
    const before = this.scene;
    this.scene = await lookAround(session, this.#viewport);
    const durationMs = Math.round(session.nowMs - startMs);
    const changed = hasChanged(before, this.scene, this.#seen);
    const isNew =
      changed &&
      [...this.scene.features].some((feature) => !this.#seen.has(feature) && !feature.startsWith('document'));
    this.staleMs = isNew ? 0 : this.staleMs + durationMs;
    for (const feature of this.scene.features) this.#seen.add(feature);
    this.log.push({ steps, durationMs, changed });
    // After a reload the recording began later than the steps did.
    const lateMs = session.nowMs - startMs - this.scene.motion.durationMs;
    return beganMs.map((atMs) => atMs - lateMs);
  }
}

/** A button may go away between being seen and being pressed. */
export function unlessGone(error: unknown): void {
  if (!(error instanceof AuditError && error.code === 'step')) throw error;
}
