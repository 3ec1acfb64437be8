import type { Session } from '../../browser/session.ts';
import { hasCode } from '../../model/errors.ts';
import type { Control } from '../../model/recordings/gameplay.ts';
import type { Viewport } from '../../model/settings.ts';
import type { Step } from '../../model/step.ts';
import type { Studio } from '../scenario.ts';
import { hasChanged, lookAround, type Scene } from './scene.ts';
import type { Trial } from './trials.ts';

/** Steps that were done together, and whether the screen was another afterwards. */
export interface Entry {
  steps: Step[];
  durationMs: number;
  changed: boolean;
  trial?: Trial;
}

export interface Lead {
  control: Control;
  sure: boolean;
  trial: Trial;
  beganMs: number[];
}

/** A moment that may be play, with all that led to it. */
export interface Sighting {
  log: Entry[];
  lead?: Lead;
}

/** One load of the game, with a log of all that was done to it. */
export class Visit {
  readonly session: Session;
  readonly log: Entry[] = [];
  /** The page's `mount` hook was called. */
  readonly mounts: boolean;
  readonly opening: Scene;
  scene: Scene;
  /** Game time since anything new was seen. */
  staleMs = 0;
  /** The real time that the last steps took for each 60th of a second of game time. */
  frameMs = 0;
  readonly #viewport: Viewport;
  readonly #seen: Set<string>;

  constructor(session: Session, viewport: Viewport, scene: Scene, mounts: boolean) {
    this.session = session;
    this.mounts = mounts;
    this.opening = this.scene = scene;
    this.#viewport = viewport;
    this.#seen = new Set(scene.features);
  }

  /** Returns whether the screen changed. */
  async do(steps: Step[]): Promise<boolean> {
    await this.#run(steps);
    return (this.log.at(-1) as Entry).changed;
  }

  /** A `strict` trial has no run without input to check it against, so it asks for a clearer answer. */
  async try(trial: Trial, strict = false): Promise<Lead | undefined> {
    const beganMs = await this.#run(trial.steps, trial);
    const answer = trial.read(this.scene.motion, beganMs, strict);
    return answer && { ...answer, trial, beganMs };
  }

  async #run(steps: Step[], trial?: Trial): Promise<number[]> {
    const { session } = this;
    const startMs = session.nowMs;
    const [beganMs, realMs] = [[0], performance.now()];
    for (const step of steps) {
      await session.perform([step]).catch(unlessGone);
      beganMs.push(session.nowMs - startMs);
    }
    const before = this.scene;
    this.scene = await lookAround(session, this.#viewport);
    const durationMs = Math.round(session.nowMs - startMs);
    if (durationMs > 0) this.frameMs = (performance.now() - realMs) / (0.06 * durationMs);
    const changed = hasChanged(before, this.scene, this.#seen);
    const isNew =
      changed &&
      [...this.scene.features].some((feature) => !this.#seen.has(feature) && !feature.startsWith('document'));
    this.staleMs = isNew ? 0 : this.staleMs + durationMs;
    for (const feature of this.scene.features) this.#seen.add(feature);
    this.log.push({ steps, durationMs, changed, trial });
    // After a reload the recording began later than the steps did.
    const lateMs = session.nowMs - startMs - this.scene.motion.durationMs;
    return beganMs.map((atMs) => atMs - lateMs);
  }
}

/** A button may go away between being seen and being pressed. */
export function unlessGone(error: unknown): void {
  if (!hasCode(error, 'step')) throw error;
}

/** Loads the game, enters it in the user's way if there is one, does the steps and looks around. */
export function visiting<T>(studio: Studio, steps: Step[], use: (visit: Visit) => Promise<T>): Promise<T> {
  const { viewport, mount } = studio.settings;
  return studio.open({ watching: true }, async (session) => {
    await studio.enter(session);
    const mounts = !studio.guided && !mount && !!(await session.call('survey'))[0]?.mountable;
    if (mounts) await session.call('callMount');
    await session.perform(steps);
    return use(new Visit(session, viewport, await lookAround(session, viewport), mounts));
  });
}
