import { drawnEffects, numberEffects } from '../analysis/effects.ts';
import { type Evidence, type Sample, weighEvidence } from '../analysis/evidence.ts';
import type { CallCounter } from '../browser/coverage.ts';
import { mulberry32 } from '../model/random.ts';
import { type Script, type Step, selectorOf } from '../model/step.ts';
import { type Candidate, HOLD_MS, keyCandidate, UNUSED_KEYS } from './candidates.ts';
import type { Player } from './player.ts';
import type { Playthrough } from './playthrough.ts';
import { changedBetween, linesOf } from './screens.ts';

/** What things were doing before the input is seen in this time. */
const LEAD_MS = 170;
/** Some games act only when a key comes up. */
const RELEASED_MS = LEAD_MS + HOLD_MS + 30;
const SAMPLE_MS = { keyboard: 470, other: 700 };
const FIRST_RESTS = 2;
const REST_EVERY = 4;
const CHECK_EVERY = 8;
/** A candidate is dropped once its evidence grows by less than this with each use. */
const WEIGHT_PER_USE = 1.5;
/** Keys that were pressed together are told apart once they have this share of a proof. */
const SPLIT_SHARE = 0.5;
/** A proof stands unless later rests take more than a little from it. */
const KEPT_SHARE = 0.85;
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
  isDropped?: boolean;
}

export interface Conditions {
  /** What goes on in every sample: the tap that keeps a bird in the air, or a held direction. */
  along(turn: number): Step[];
  hasTraffic: boolean;
  counter?: CallCounter;
  /** For what cannot be left out, or with `spare` for what can. */
  hasTime(spare?: boolean): boolean;
}

/** Tells which inputs do something that idling does not, from short samples of play with each and with none. */
export class Sampler {
  /** Play was lost for good, or time ran out, before these were used even once. */
  readonly untried: Candidate[] = [];
  /** With no input, or with a key that no game uses, which runs the code that any key runs. */
  readonly #rests: Sample[] = [];
  readonly #tested: Tested[] = [];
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
    const durationMs = candidates[0]?.keys ? SAMPLE_MS.keyboard : SAMPLE_MS.other;
    const firstTested = this.#tested.length;
    let open = this.#enlist(candidates);
    while (open.length > 0 && this.#rests.length < FIRST_RESTS && !this.#isLost) await this.#rest(durationMs);
    // Candidates take turns, which gives a jump time to land and a gun to cool.
    for (let round = 0; open.length > 0 && this.#goesOn(round); round++) {
      for (const [order, tested] of open.entries()) {
        if (this.#goesOn(round)) await this.#use(tested, durationMs);
        const isRestDue = order % REST_EVERY === REST_EVERY - 1 || order === open.length - 1;
        if (isRestDue && this.#goesOn(round)) await this.#rest(durationMs);
      }
      // In one order, a candidate would always get the end of another's effect.
      open = open
        .flatMap((tested) => this.#whatIsLeftOf(tested))
        .map((tested) => ({ tested, order: this.#random() }))
        .sort((a, b) => a.order - b.order)
        .map(({ tested }) => tested);
    }
    const untried = open.filter(({ candidate, uses }) => uses.length === 0 && candidates.includes(candidate));
    this.untried.push(...untried.map(({ candidate }) => candidate));
    return this.#tested.slice(firstTested).flatMap((tested) => this.#findingOf(tested, open.includes(tested)) ?? []);
  }

  #enlist(candidates: Candidate[]): Tested[] {
    const tested = candidates.map((candidate): Tested => ({ candidate, uses: [], endedPlay: 0 }));
    this.#tested.push(...tested);
    return tested;
  }

  /** When time is short, every candidate still gets its first use. */
  #goesOn(round: number): boolean {
    return !this.#isLost && this.conditions.hasTime(round > 1);
  }

  #evidenceOf(tested: Tested): Evidence {
    const samplesOf = ({ uses }: Tested): Sample[] => uses.map(({ sample }) => sample);
    const others = this.#tested.filter((other) => other !== tested).map(samplesOf);
    return weighEvidence(samplesOf(tested), others, this.#rests, tested.candidate.misses > 1);
  }

  /** What must be tested further of a candidate: itself, each of its keys, or nothing. */
  #whatIsLeftOf(tested: Tested): Tested[] {
    const { candidate, uses, endedPlay } = tested;
    const { weight, proof } = this.#evidenceOf(tested);
    const { keys = [], misses } = candidate;
    if (keys.length > 1 && ((uses.length > 1 && proof >= SPLIT_SHARE) || endedPlay > 1)) {
      tested.isDropped = true;
      return this.#enlist(keys.map((key) => keyCandidate([key])));
    }
    const isPromising = uses.length <= misses || weight > WEIGHT_PER_USE * (uses.length - misses) - 0.5;
    return proof < 1 && isPromising && !tested.isDropped ? [tested] : [];
  }

  /** One that time left open is taken on less, since an input that is played in vain does less harm than one that is missed. */
  #findingOf(tested: Tested, isOpen: boolean): Finding | undefined {
    const { candidate, uses, isDropped } = tested;
    const { proof, effects, telling } = this.#evidenceOf(tested);
    if (isDropped || telling.length < 2 || proof < (isOpen ? SPLIT_SHARE : KEPT_SHARE)) return undefined;
    return { candidate, effects, steps: uses.filter(({ sample }) => telling.includes(sample)).map(({ step }) => step) };
  }

  async #use(tested: Tested, durationMs: number): Promise<void> {
    const step = tested.candidate.stepAt(tested.uses.length, this.playthrough.observation);
    const sample = step && (await this.#sample(step, durationMs));
    if (sample && (await this.#staysInPlay(tested.candidate.keys?.includes('KeyP'))))
      tested.uses.push({ step, sample });
    else tested.isDropped = !step || ++tested.endedPlay > 2;
  }

  async #rest(durationMs: number): Promise<void> {
    const isBlank = !!this.conditions.counter && this.#rests.length % 2 === 1;
    const blank: Step = { kind: 'hold', keys: UNUSED_KEYS, durationMs: HOLD_MS };
    const sample = await this.#sample(isBlank ? blank : undefined, durationMs);
    if ((await this.#staysInPlay()) || this.#rests.length < FIRST_RESTS) this.#rests.push(sample);
  }

  async #staysInPlay(isDoubted = false): Promise<boolean> {
    const { player, conditions } = this;
    const seemsToRest = !isDoubted && player.signs.seemsToRest(conditions.hasTraffic);
    if (player.signs.seemsInPlay() || (seemsToRest && this.#count % CHECK_EVERY > 0)) {
      player.signs.learn();
      return true;
    }
    // In a heavy game, looking for a way to restart takes longer than a reload.
    const steps = await player.resume(conditions.hasTime(true));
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
    const cues = (conditions.counter ? [LEAD_MS, RELEASED_MS] : []).map((atMs) => ({ atMs, act: count }));
    const { before, after } = await playthrough.play([...along, ...hover, ...input], durationMs, cues);
    const sounds = await session.call('playingSounds');
    const started = sounds.flat().filter(({ atMs }) => atMs > this.#heardMs);
    this.#heardMs = Math.max(this.#heardMs, ...started.map(({ atMs }) => atMs));
    const followsPointer = hover.length > 0 && after.listens.some((type) => /move|over/.test(type));
    const changed = changedBetween(before, after);
    const effects = new Map([
      ...drawnEffects(after.motion, LEAD_MS),
      ...numberEffects(linesOf(before), linesOf(after)),
      ...started.map(({ label }) => [`sound ${label}`, 1] as const),
      ...(followsPointer ? [] : changed).map((key) => [`changed ${key}`, 1] as const),
      // Each move on a board changes other pieces.
      ['changes', changed.length - Number(followsPointer)],
    ]);
    return { effects, code };
  }
}
