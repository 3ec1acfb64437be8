import type { Session, SessionOptions } from '../browser/session.ts';
import type { Control } from '../model/recordings/gameplay.ts';
import type { Script, Step } from '../model/step.ts';
import { type Observation, observe } from './observe.ts';
import { watchReloads } from './reloads.ts';
import { type Cue, cuesOf, follow, tryStep } from './script.ts';
import type { Trial } from './trials.ts';

/** Loads the game afresh, does the user's own way in and these steps, and lends it. */
export type Loader = <T>(
  steps: Step[],
  use: (playthrough: Playthrough) => Promise<T>,
  options?: SessionOptions,
) => Promise<T>;

/** Steps that were done together, with the screen before and after. */
export interface Entry {
  steps: Step[];
  /** In place of steps, for inputs that overlap. */
  script?: Script;
  /** Game time since the playthrough began. */
  fromMs: number;
  toMs: number;
  before: Observation;
  after: Observation;
  trial?: Trial;
}

/** What a trial found. It is `sure` unless a menu could have answered in the same way. */
export interface Answer {
  control: Control;
  sure: boolean;
  trial: Trial;
  beganMs: number[];
}

/** One load of the game, looked at after each thing that is done to it. */
export class Playthrough {
  readonly log: Entry[] = [];
  readonly opening: Observation;
  /** The real time that the last steps took for each 60th of a second of game time. */
  frameMs = 0;
  readonly #startMs: number;

  /** For a session that is watching. `opening` holds the steps that every load begins with. */
  static async continue(session: Session, opening: Step[] = []): Promise<Playthrough> {
    return new Playthrough(session, await observe(session), opening);
  }

  static async begin(session: Session): Promise<Playthrough> {
    await session.call('watch', false);
    return Playthrough.continue(session);
  }

  private constructor(
    readonly session: Session,
    public observation: Observation,
    readonly openingSteps: Step[],
  ) {
    this.opening = observation;
    this.#startMs = session.nowMs;
  }

  /** Begins to watch afresh, after something else has used the session. */
  async watch(): Promise<void> {
    await this.session.call('watch', false);
    this.observation = await observe(this.session);
  }

  get nowMs(): number {
    return this.session.nowMs - this.#startMs;
  }

  do(steps: Step[]): Promise<Entry> {
    return this.#record({ steps }, async () => {
      for (const step of steps) await tryStep(this.session, step);
    });
  }

  /** `cues` are for looking on, and are no part of the log. */
  play(script: Script, durationMs: number, cues: Cue[] = []): Promise<Entry> {
    const { session } = this;
    return this.#record({ steps: [], script }, () =>
      follow(session, [...cues, ...cuesOf(session, script, durationMs)], durationMs),
    );
  }

  /** A `strict` trial has no run without input to check it against, so it asks for a clearer answer. */
  async try(trial: Trial, strict = false): Promise<Answer | undefined> {
    const stepsMs = [this.nowMs];
    const { after, toMs } = await this.#record({ steps: trial.steps, trial }, async () => {
      for (const step of trial.steps) stepsMs.push(await tryStep(this.session, step).then(() => this.nowMs));
    });
    // After a reload the recording began later than the steps did.
    const beganMs = stepsMs.map((atMs) => atMs - toMs + after.motion.durationMs);
    const answer = trial.read(after.motion, beganMs, strict);
    return answer && { ...answer, trial, beganMs };
  }

  async #record(input: Pick<Entry, 'steps' | 'script' | 'trial'>, act: () => Promise<void>): Promise<Entry> {
    const [fromMs, realMs, before] = [this.nowMs, performance.now(), this.observation];
    const inputs = input.script ?? input.steps.filter(({ kind }) => kind !== 'wait');
    const checkReloads = watchReloads(this.session, inputs.length);
    await act();
    checkReloads();
    this.observation = await observe(this.session);
    const entry = { ...input, fromMs, toMs: this.nowMs, before, after: this.observation };
    this.log.push(entry);
    if (entry.toMs > fromMs) this.frameMs = (performance.now() - realMs) / (0.06 * (entry.toMs - fromMs));
    return entry;
  }
}
