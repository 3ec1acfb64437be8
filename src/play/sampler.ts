import { drawnEffects, effectsOf, HITS, numberEffects, runsOwnCode, type Sample } from '../analysis/effects.ts';
import { anythingMoved } from '../analysis/moves.ts';
import type { CallCounter } from '../browser/coverage.ts';
import { mulberry32 } from '../model/random.ts';
import { type Script, type Step, selectorOf } from '../model/step.ts';
import { type Candidate, HOLD_MS, keyCandidate, UNUSED_KEYS } from './candidates.ts';
import type { Player } from './player.ts';
import type { Playthrough } from './playthrough.ts';
import { changedBetween, linesOf } from './screens.ts';

/** What things were doing before the input is seen in this time. */
const LEAD_MS = 170;
const SAMPLE_MS = { keyboard: 470, other: 700 };
const FIRST_RESTS = 3;
const REST_EVERY = 3;
const CHECK_EVERY = 8;
/** The next candidate is any of the first few, or one would always get the end of another's effect. */
const SHUFFLED = 3;
/** A button is pressed this often in one sample, to stand out from a number that also rises by itself. */
const BURST = 3;

/** An input that the game answered. */
export interface Finding {
  candidate: Candidate;
  /** The uses that showed one of its effects. */
  steps: Step[];
  /** None, if it only ran code of its own. */
  effects: string[];
}

interface Tested {
  candidate: Candidate;
  uses: { step: Step; sample: Sample }[];
  endedPlay: number;
}

export interface Conditions {
  /** What goes on in every sample: the tap that keeps a bird in the air, or a held direction. */
  along(turn: number): Step[];
  hasTraffic: boolean;
  counter?: CallCounter;
  hasTime(): boolean;
}

/** Tells which inputs do something that idling does not, from short samples of play with each and with none. */
export class Sampler {
  /** Play was lost for good, or time ran out, before every candidate was decided. */
  undecided: Candidate[] = [];
  readonly #rests: Sample[] = [];
  /** With a key that no game uses. It runs the code that any key runs. */
  readonly #blanks: Sample[] = [];
  readonly #random = mulberry32(1);
  #count = 0;
  #heardMs = 0;
  #isLost = false;

  constructor(
    readonly playthrough: Playthrough,
    readonly player: Player,
    readonly conditions: Conditions,
  ) {}

  async test(candidates: Candidate[]): Promise<Finding[]> {
    const findings: Finding[] = [];
    const open = candidates.map((candidate): Tested => ({ candidate, uses: [], endedPlay: 0 }));
    const durationMs = candidates[0]?.keys ? SAMPLE_MS.keyboard : SAMPLE_MS.other;
    while (open.length > 0 && this.#rests.length < FIRST_RESTS && !this.#isLost) await this.#rest(durationMs);
    // Candidates take turns, which gives a jump time to land and a gun to cool.
    for (let made = 1; open.length > 0 && !this.#isLost && this.conditions.hasTime(); made++) {
      const [tested] = open.splice(Math.floor(this.#random() * Math.min(open.length, SHUFFLED)), 1) as [Tested];
      const isOpen = await this.#use(tested, durationMs);
      if (made % REST_EVERY === 0 || open.length < 2) await this.#rest(durationMs);
      const { candidate, uses } = tested;
      const finding = this.#findingOf(tested, HITS);
      const shown = [...Array(HITS).keys()].findLast((hits) => hits === 0 || this.#findingOf(tested, hits)) as number;
      if ((candidate.keys?.length ?? 0) > 1 && (shown === HITS - 1 || tested.endedPlay > 1))
        open.push(...(candidate.keys ?? []).map((key) => ({ candidate: keyCandidate([key]), uses: [], endedPlay: 0 })));
      else if (finding) findings.push(finding);
      else if (isOpen && uses.length - shown <= candidate.misses + Math.min(shown, 1 + candidate.misses))
        open.push(tested);
    }
    this.undecided.push(...open.map(({ candidate }) => candidate));
    return findings;
  }

  #findingOf({ candidate, uses }: Tested, hits: number): Finding | undefined {
    const samples = uses.map(({ sample }) => sample);
    const effects = effectsOf(samples, this.#rests, hits);
    const hasCode = (): boolean => !!candidate.keys && runsOwnCode(samples, [...this.#rests, ...this.#blanks], hits);
    if (effects.length === 0 && !hasCode()) return undefined;
    const telling = uses.filter(
      ({ sample }) =>
        effects.length === 0 || effectsOf([sample], this.#rests, 1).some((name) => effects.includes(name)),
    );
    return { candidate, effects, steps: telling.map(({ step }) => step) };
  }

  /** Returns whether the candidate may be used again. */
  async #use(tested: Tested, durationMs: number): Promise<boolean> {
    const step = tested.candidate.stepAt(tested.uses.length, this.playthrough.observation);
    if (!step) return false;
    const sample = await this.#sample(step, durationMs);
    if (await this.#staysInPlay(tested.candidate.keys?.includes('KeyP'))) tested.uses.push({ step, sample });
    else tested.endedPlay++;
    return tested.endedPlay <= 2;
  }

  async #rest(durationMs: number): Promise<void> {
    const isBlank = !!this.conditions.counter && this.#blanks.length < this.#rests.length / 2 - 0.5;
    const sample = await this.#sample(
      isBlank ? { kind: 'hold', keys: UNUSED_KEYS, durationMs: HOLD_MS } : undefined,
      durationMs,
    );
    if (await this.#staysInPlay()) (isBlank ? this.#blanks : this.#rests).push(sample);
    else if (this.#rests.length < FIRST_RESTS) this.#rests.push(sample);
  }

  async #staysInPlay(isDoubted = false): Promise<boolean> {
    const { player, playthrough, conditions } = this;
    const { motion } = playthrough.observation;
    const hasStopped = conditions.hasTraffic && !anythingMoved(motion, motion.durationMs / 2);
    if (player.seemsInPlay() || (!isDoubted && !hasStopped && player.isFamiliar() && this.#count % CHECK_EVERY > 0)) {
      player.learn();
      return true;
    }
    const steps = await player.resume();
    this.#isLost = !steps;
    return steps?.length === 0;
  }

  async #sample(step: Step | undefined, durationMs: number): Promise<Sample> {
    const { playthrough, conditions } = this;
    const { session } = playthrough;
    const input: Script = Array.from({ length: !step ? 0 : selectorOf(step) ? BURST : 1 }, () => ({
      atMs: LEAD_MS,
      step: step as Step,
    }));
    // A cursor or a highlight that follows the pointer is not what the press does.
    const hover: Script =
      step && /click|drag/.test(step.kind) && 'at' in step && typeof step.at !== 'string'
        ? [{ atMs: 0, step: { kind: 'move', at: step.at } }]
        : [];
    const along = conditions.along(this.#count++).map((each) => ({ atMs: 0, step: each }));
    let code: Sample['code'];
    const count = async (): Promise<void> => {
      code = await conditions.counter?.take();
    };
    const cues = (conditions.counter ? [LEAD_MS, 2 * LEAD_MS] : []).map((atMs) => ({ atMs, act: count }));
    const { before, after } = await playthrough.play([...along, ...hover, ...input], durationMs, cues);
    const sounds = await session.call('playingSounds');
    const started = sounds.flat().filter(({ atMs }) => atMs > this.#heardMs);
    this.#heardMs = Math.max(this.#heardMs, ...started.map(({ atMs }) => atMs));
    const effects = new Map([
      ...drawnEffects(after.motion, LEAD_MS),
      ...numberEffects(linesOf(before), linesOf(after)),
      ...started.map(({ label }) => [`sound ${label}`, 1] as const),
      ...(hover.length > 0 && after.listens.some((type) => /move|over/.test(type))
        ? []
        : changedBetween(before, after)
      ).map((key) => [`changed ${key}`, 1] as const),
    ]);
    return { effects, code };
  }
}
