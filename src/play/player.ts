import { anythingMoved } from '../analysis/moves.ts';
import { travellers } from '../analysis/path.ts';
import type { Session } from '../browser/session.ts';
import { mainControls } from '../model/controls.ts';
import type { GameState } from '../model/recordings/gameplay.ts';
import type { Stretch } from '../model/recordings/rehearsal.ts';
import { type Step, waitStep } from '../model/step.ts';
import { type Knowledge, PlaySigns } from './play-signs.ts';
import { type Entry, Playthrough } from './playthrough.ts';
import { changedBetween, isSameScreen } from './screens.ts';
import { GESTURE_EVERY_MS, scriptFor } from './script.ts';
import { trialOf } from './trials.ts';
import { waysToRestart, waysToUnpause } from './ways-back.ts';

const STRETCH_MS = GESTURE_EVERY_MS;
/** Long enough for a slow snake to move. */
const TEST_MS = 350;
const ANSWER_MS = 200;
/** A death, a respawn or a countdown is over within this many tests. */
const PATIENT_TESTS = 12;
/** One for each way, since the player may stand against a wall. */
const QUICK_TESTS = 2;
const DOUBTED_REST = 5;
const MAX_ACTIONS = 30;
/** A game that twice resisted every action is left as it is. */
const MAX_FAILURES = 2;

/** Keeps a game in play. It holds the one notion of what state a game is in, and of how to get back to play. */
export class Player {
  state: GameState = 'playing';
  restart: Step[] | undefined;
  readonly stretches: Stretch[] = [];
  readonly signs: PlaySigns;
  readonly #game: Knowledge;
  readonly #playthrough: Playthrough;
  #turn = 0;
  #rests = 0;
  #failures = 0;
  #reloadsLeft: number;
  #mustReload = false;

  /** For a session that is at the first moment of play. */
  static join(session: Session, game: Knowledge): Promise<Player> {
    return Player.#briefly(session, game, (player) => player);
  }

  /** Gets a game back to play from wherever it is, and returns the steps that it took. */
  static resume(session: Session, game: Knowledge): Promise<Step[] | undefined> {
    return Player.#briefly(session, game, (player) => player.resume());
  }

  /** For a game that has stood still since the player came back to it. Returns the steps after which it moves again. */
  static unpause(session: Session, game: Knowledge): Promise<Step[] | undefined> {
    return Player.#briefly(session, game, (player) => player.#unpause());
  }

  static async #briefly<T>(session: Session, game: Knowledge, use: (player: Player) => T | Promise<T>): Promise<T> {
    const value = await use(new Player(await Playthrough.begin(session), game));
    await session.takeMotion(false);
    return value;
  }

  /** As a last way to restart, it may reload the page so many times. What measures a page that stays open cannot. */
  constructor(playthrough: Playthrough, game: Knowledge, reloads = 0) {
    this.#reloadsLeft = reloads;
    this.#playthrough = playthrough;
    this.#game = game;
    this.restart = game.restart;
    this.signs = new PlaySigns(playthrough, game);
    this.#file();
  }

  /** Game time spent in play so far. */
  get playedMs(): number {
    return this.stretches.reduce(
      (total, { state, fromMs, toMs }) => total + (state === 'playing' ? toMs - fromMs : 0),
      0,
    );
  }

  /** Plays with every control, and restarts each round that is lost. Unless it `explores`, it makes only a known restart. */
  async play(length: number | (() => boolean), explores = true): Promise<void> {
    const playthrough = this.#playthrough;
    const controls = this.#game.controls.filter(({ mayRestart }) => !mayRestart);
    const startMs = playthrough.nowMs;
    const leftMs = (): number =>
      typeof length === 'number' ? startMs + length - playthrough.nowMs : length() ? Infinity : 0;
    await playthrough.watch();
    while (leftMs() > 1) {
      const stretchMs = Math.min(STRETCH_MS, leftMs());
      await playthrough.play(scriptFor(controls, stretchMs, this.#turn++), stretchMs);
      const isInPlay = this.signs.seemsInPlay(stretchMs / 2);
      if (isInPlay) this.state = 'playing';
      if (isInPlay || stretchMs < STRETCH_MS) this.#file();
      else await this.resume(explores);
    }
    await playthrough.session.takeMotion(false);
  }

  /**
   * Whether play went on to the end of what was done last, which is then filed as play. A player that does not move
   * may be resting or at a wall, which is believed a few times in a row.
   */
  isStillPlaying(): boolean {
    const { durationMs } = this.#playthrough.observation.motion;
    const isActive = this.signs.seemsInPlay(durationMs / 2);
    this.#rests = isActive ? 0 : this.#rests + 1;
    if (isActive) this.signs.learn();
    else if (this.#rests % DOUBTED_REST === 0 || !this.signs.seemsToRest(this.#game.hasTraffic)) return false;
    this.#file();
    return true;
  }

  /** Gets back to play, and returns the steps that it took. It does nothing to a round that is still going. */
  async resume(explores = true): Promise<Step[] | undefined> {
    // Only what was done last is in doubt.
    this.#file(1);
    if (this.#failures >= MAX_FAILURES) {
      this.state = 'over';
      return this.#conclude(undefined, 'over');
    }
    // A known restart can wait less, where the game shows that it is over.
    const steps = (await this.#comesToPlay(this.restart && !this.signs.isFamiliar() ? 0 : PATIENT_TESTS))
      ? []
      : ((await this.#restart(explores && !this.#mustReload)) ?? (await this.#reload()));
    if (!steps) this.#failures++;
    return this.#conclude(steps, 'over');
  }

  async #unpause(): Promise<Step[] | undefined> {
    this.state = 'paused';
    const ways = waysToUnpause(this.#playthrough.observation, this.signs.features);
    for (const steps of [...ways, ...(this.restart ? [this.restart] : [])]) {
      await this.#playthrough.do(steps);
      for (let count = 0; count < QUICK_TESTS; count++)
        if (anythingMoved((await this.#test()).after.motion)) return this.#conclude(steps, 'paused');
    }
    return this.#conclude(undefined, 'paused');
  }

  #conclude(steps: Step[] | undefined, otherwise: GameState): Step[] | undefined {
    this.#file();
    this.state = steps ? 'playing' : otherwise;
    return steps;
  }

  /** Gives the state to all that was done since the last time. */
  #file(leftCount = 0): void {
    const { log } = this.#playthrough;
    for (const { steps, script, fromMs, toMs } of log.splice(0, log.length - leftCount))
      this.stretches.push({ steps, script, fromMs, toMs, state: this.state });
  }

  #enter(state: GameState): void {
    this.#file();
    this.state = state;
  }

  /** A moment of play with the main controls. Each test steers the other way. */
  #test(): Promise<Entry> {
    return this.#playthrough.play(scriptFor(mainControls(this.#game.controls), TEST_MS, this.#turn++), TEST_MS);
  }

  /** The player may look different by now, or play may have come to show something new. A trial tells. */
  async #stillSteers(): Promise<boolean> {
    const playthrough = this.#playthrough;
    const [main] = mainControls(this.#game.controls);
    const isWorthIt = main?.look && anythingMoved(playthrough.observation.motion);
    const trial = isWorthIt ? trialOf(main, playthrough.observation) : undefined;
    const answer = trial && (await playthrough.try(trial, true));
    if (!answer?.sure) return false;
    this.signs.looks.push(answer.control);
    this.signs.learn();
    return true;
  }

  /** Tests for play, and again for as long as the screen keeps changing. */
  async #comesToPlay(tests: number, mayTry = true): Promise<boolean> {
    let last: Entry | undefined;
    for (let count = 0; count < tests; count++) {
      await this.#followReload();
      const entry = await this.#test();
      const { before, after } = entry;
      if (this.signs.seemsInPlay()) return true;
      if (last && this.signs.answersBoth(last, entry)) {
        this.signs.learn();
        return true;
      }
      last = entry;
      if (count === QUICK_TESTS - 1 && mayTry && (await this.#stillSteers())) return true;
      if (changedBetween(before, after).length === 0 && travellers(after.motion).length === 0 && count >= QUICK_TESTS)
        break;
    }
    return false;
  }

  /** Many games reload the page at game over. */
  async #followReload(): Promise<void> {
    const playthrough = this.#playthrough;
    if (playthrough.session.documents === this.signs.documents) return;
    this.#enter('loading');
    await playthrough.watch();
    await playthrough.do(this.#game.start);
    this.signs.documents = playthrough.session.documents;
    this.#enter('playing');
  }

  async #reload(): Promise<Step[] | undefined> {
    if (this.#reloadsLeft-- <= 0) return undefined;
    this.#mustReload = true;
    await this.#playthrough.session.reload();
    return (await this.#comesToPlay(PATIENT_TESTS)) ? this.#game.start : undefined;
  }

  async #restart(explores: boolean): Promise<Step[] | undefined> {
    const playthrough = this.#playthrough;
    this.state = 'over';
    await this.#followReload();
    if (this.restart) {
      await playthrough.do(this.restart);
      if (await this.#comesToPlay(PATIENT_TESTS, !this.signs.isFamiliar())) return this.restart;
    }
    const made: Step[] = [];
    const tried = new Set<string>();
    for (let count = 0; explores && count < MAX_ACTIONS; count++) {
      const action = waysToRestart(playthrough.observation, this.signs.features, this.#game.start).find(
        ({ name }) => !tried.has(name),
      );
      if (!action) break;
      tried.add(action.name);
      const { before, after } = await playthrough.do([...action.steps, waitStep(ANSWER_MS)]);
      const hasLedOn = !isSameScreen(before, after) || before.documents !== after.documents || this.signs.isFamiliar();
      if (
        await this.#comesToPlay(hasLedOn ? PATIENT_TESTS : QUICK_TESTS, !isSameScreen(before, playthrough.observation))
      ) {
        this.restart = [...made, ...action.steps];
        return this.restart;
      }
      if (isSameScreen(before, playthrough.observation)) continue;
      made.push(...action.steps, waitStep(3 * TEST_MS));
      if (made.length < MAX_ACTIONS / 3) tried.clear();
      this.#enter('menu');
    }
    return undefined;
  }
}
