import { anythingMoved, tracksOf } from '../analysis/moves.ts';
import { sampleOf } from '../analysis/timing/sample.ts';
import type { Session } from '../browser/session.ts';
import { mulberry32 } from '../model/random.ts';
import type { Control, Gameplay } from '../model/recordings/gameplay.ts';
import {
  ACTION,
  type ActionPair,
  type Pair,
  type Sample,
  WINDOW,
  type WindowPair,
} from '../model/recordings/timed-play.ts';
import type { Point, Script, Step } from '../model/step.ts';
import type { Motion, Track } from '../model/track.ts';
import { aimOf, type PairedAction, PRESS_MS } from './paired-actions.ts';
import { Player } from './player.ts';
import { Playthrough } from './playthrough.ts';
import { type Cue, follow, scriptFor } from './script.ts';
import { clickOn, pieceDrags, piecesOf } from './targets.ts';
import { DOWN, LEFT, RIGHT, UP } from './trials.ts';

const WINDOW_MS = WINDOW.cells * WINDOW.cellMs;
export const STRETCH_MS = 2 * WINDOW_MS;
/** Looking about 60 times a second at every rate, the probes make the same mistakes at each, and cost less. */
const MIN_GAP_MS = 13;
/** What begins to move later than this in a stretch that lost the round may belong to the game-over screen. */
const EARLY_MS = 250;
const ZIGZAG_EVERY = 3;
/** Before an action, the player gets this long to land or to slide to a halt. */
const REST = { ms: 250, waits: 3 };

function headingOf(script: Script): Point {
  const holds = script.flatMap(({ step }) => (step.kind === 'hold' ? [step.keys] : []));
  const held = holds.length === 1 ? holds.flat() : [];
  const { x = 0, y = 0 } = [RIGHT, LEFT, UP, DOWN].find(({ keys }) => keys.some((key) => held.includes(key))) ?? {};
  return { x, y };
}

/** Plays one load at changing rates, and keeps the game in play at the reference rate in between. */
export class Switcher {
  isInPlay = true;
  playedMs = 0;
  /** At rates other than the reference, short and long frames take turns. */
  dropsFrames = false;
  /** Off where a round has been seen to end, and no way was found to start another. */
  exploresRestarts: boolean;
  readonly #playthrough: Playthrough;
  readonly #player: Player;
  readonly #controls: Control[];
  readonly #random: () => number;
  /** The tapped controls that have been seen to move their entity. */
  readonly #taps = new Set<string>();
  #turn = 0;

  static async begin(session: Session, gameplay: Gameplay, referenceHz: number, seed: number): Promise<Switcher> {
    await Promise.all([
      session.call('reseed', seed),
      session.call('setDetail', { gauges: true, minGapMs: MIN_GAP_MS }),
    ]);
    return new Switcher(await Playthrough.begin(session), gameplay, referenceHz, seed);
  }

  private constructor(
    playthrough: Playthrough,
    gameplay: Gameplay,
    readonly referenceHz: number,
    seed: number,
  ) {
    this.#playthrough = playthrough;
    this.#player = new Player(playthrough, gameplay);
    this.#controls = gameplay.controls.filter(({ mayRestart }) => !mayRestart);
    this.#random = mulberry32(seed);
    this.exploresRestarts = gameplay.roundMs === undefined || !!gameplay.restart;
  }

  get session(): Session {
    return this.#playthrough.session;
  }

  /** Takes over what an earlier load found out about restarts, so as not to look for it again. */
  learnFrom(earlier: Switcher): void {
    this.#player.restart = earlier.#player.restart;
    this.exploresRestarts = earlier.exploresRestarts;
  }

  /** Plays a script from a change to `rateHz` on. Returns nothing if the page was replaced meanwhile. */
  async play(
    script: Script,
    durationMs: number,
    rateHz: number,
    cues: Cue[] = [],
  ): Promise<(Motion & { isLost: boolean }) | undefined> {
    const { before, after } = await this.#playthrough.play(script, durationMs, [this.rateCue(0, rateHz), ...cues]);
    const isLost = !this.#player.isStillPlaying() && (await this.#resume());
    if (before.documents !== after.documents) return undefined;
    this.playedMs += durationMs;
    if (!isLost) return { ...after.motion, isLost };
    const early = new Set(
      after.motion.tracks.flatMap(({ look, timesMs }) => ((timesMs[0] as number) < EARLY_MS ? look : [])),
    );
    const isEarly = ({ look }: { look: string }): boolean => early.has(look);
    const { tracks, populations } = after.motion;
    return { ...after.motion, tracks: tracks.filter(isEarly), populations: populations.filter(isEarly), isLost };
  }

  /** The inputs of the next stretch. They come a little later in each, so that none keeps time with the windows. */
  nextScript(): Script {
    const turn = this.#turn++;
    const lateMs = (turn * WINDOW.cellMs) % WINDOW_MS;
    const controls = this.#controls.map((control) =>
      control.kind === 'gesture'
        ? { ...control, steps: [...control.steps, ...this.#pieceMoves(aimOf(control))] }
        : control,
    );
    // A player who is soon at a wall is timed only by going to and fro.
    const zigzags = turn % ZIGZAG_EVERY === ZIGZAG_EVERY - 1;
    return scriptFor(controls, STRETCH_MS, turn).flatMap(({ atMs, step }): Script => {
      if (step.kind !== 'hold') return [{ atMs: (atMs + lateMs) % STRETCH_MS, step }];
      const back = zigzags ? this.#oppositeOf(step.keys) : [];
      if (back.length === 0) return [{ atMs, step }];
      return [
        { atMs: 0, step: { ...step, durationMs: lateMs } },
        { atMs: lateMs, step: { ...step, keys: back, durationMs: WINDOW_MS } },
        { atMs: lateMs + WINDOW_MS, step },
      ];
    });
  }

  #oppositeOf(held: string[]): string[] {
    const ways = this.#controls.flatMap((control) =>
      control.kind === 'hold' ? [[control.keys, control.opposite]] : [],
    );
    return ways.find((both) => both.includes(held))?.find((keys) => keys !== held) ?? [];
  }

  /** The moves that were found on a board are used up once they are made. These aim at its pieces as they are now. */
  #pieceMoves(kind?: Step['kind']): Step[] {
    const { observation } = this.#playthrough;
    if (kind === 'drag') return pieceDrags(observation);
    return kind === 'click' ? piecesOf(observation).map((piece) => clickOn(observation, piece)) : [];
  }

  async steady(rateHz: number): Promise<Sample | undefined> {
    const motion = await this.play(this.nextScript(), STRETCH_MS, rateHz);
    return motion && this.#sampleOf(motion, WINDOW.cellMs, 2 * WINDOW.cells);
  }

  /** Does something with every frame seen. */
  async closely<T>(act: () => Promise<T>): Promise<T> {
    await this.session.call('setDetail', { gauges: true, minGapMs: 0 });
    const value = await act();
    await this.session.call('setDetail', { gauges: true, minGapMs: MIN_GAP_MS });
    return value;
  }

  async windows(rateHz: number): Promise<WindowPair | undefined> {
    const { pair, ratesHz } = this.#toss(rateHz);
    const script = this.nextScript();
    const motion = await this.play(script, STRETCH_MS, ratesHz[0], [this.rateCue(WINDOW_MS, ratesHz[1])]);
    return (
      motion && { ...pair, sample: this.#sampleOf(motion, WINDOW.cellMs, 2 * WINDOW.cells), heading: headingOf(script) }
    );
  }

  /** `undoing` is made before each part, at the reference rate. */
  async action(action: PairedAction, rateHz: number, undoing?: PairedAction): Promise<ActionPair | undefined> {
    const { pair, ratesHz } = this.#toss(rateHz);
    const part = async (partHz: number): Promise<Sample | undefined> => {
      if (undoing) await this.#act(undoing, this.referenceHz);
      return this.#act(action, partHz);
    };
    const first = await part(ratesHz[0]);
    const second = first && (await part(ratesHz[1]));
    return first && second && { ...pair, action: action.name, samples: [first, second] };
  }

  /** An action in which the round is lost is made again in the next. So is a jump that did nothing: its key may have begun a round. */
  async #act({ name, look, scripts, aims }: PairedAction, rateHz: number): Promise<Sample | undefined> {
    const all = [...scripts, ...this.#pieceMoves(aims).map((step) => [{ atMs: PRESS_MS, step }])];
    const script = all[this.#turn++ % all.length] as Script;
    const cells = ACTION.restCells + ACTION.watchedCells;
    const play = async () => {
      for (let count = 0; count < REST.waits && this.isInPlay && this.#isPlayerMoving(); count++)
        await this.play([], REST.ms, this.referenceHz);
      return this.isInPlay ? this.play(script, cells * ACTION.cellMs, rateHz) : undefined;
    };
    const first = await play();
    const isTap = scripts.length === 1 && !aims;
    const hasActed = first && anythingMoved({ ...first, tracks: tracksOf(first, { look, otherLooks: [] }) }, PRESS_MS);
    if (hasActed && isTap) this.#taps.add(name);
    const motion = first?.isLost || (first && !hasActed && this.#taps.has(name)) ? await play() : first;
    return motion && this.#sampleOf(motion, ACTION.cellMs, cells);
  }

  /** The player is one entity, whichever of its looks it wore when it was first seen. */
  #sampleOf(motion: Motion, cellMs: number, cells: number): Sample {
    const lookOf = ({ look }: Track): string =>
      (
        this.#controls.find((control) => control.look === look) ??
        this.#controls.find(({ otherLooks }) => otherLooks.includes(look))
      )?.look ?? look;
    return sampleOf(
      { ...motion, tracks: motion.tracks.map((track) => ({ ...track, look: lookOf(track) })) },
      cellMs,
      cells,
    );
  }

  #isPlayerMoving(): boolean {
    const { motion } = this.#playthrough.observation;
    const steering = this.#controls.filter(({ look }) => look);
    return steering.some((looks) =>
      anythingMoved({ ...motion, tracks: tracksOf(motion, looks) }, motion.durationMs - REST.ms / 5),
    );
  }

  /** A fixed order would beat against the inputs, and show differences in a game that has none. */
  #toss(rateHz: number): { pair: Pair; ratesHz: [number, number] } {
    const isFirst = this.#random() < 0.5;
    return {
      pair: { referenceHz: this.referenceHz, rateHz, isFirst },
      ratesHz: isFirst ? [rateHz, this.referenceHz] : [this.referenceHz, rateHz],
    };
  }

  rateCue(atMs: number, rateHz: number): Cue {
    const jitterSeed = Math.floor(this.#random() * 2 ** 31);
    const isUneven = this.dropsFrames && rateHz !== this.referenceHz;
    return { atMs, isQueued: true, act: () => this.session.queueCall('setRate', rateHz, jitterSeed, isUneven) };
  }

  /** Returns whether the round had been lost. */
  async #resume(): Promise<boolean> {
    await follow(this.session, [this.rateCue(0, this.referenceHz)], 0);
    const steps = await this.#player.resume(this.exploresRestarts);
    this.isInPlay = !!steps;
    this.exploresRestarts &&= this.isInPlay;
    return steps?.length !== 0;
  }
}
