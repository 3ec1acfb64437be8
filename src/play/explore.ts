import { endsInMotion, hasLoop, steeredLooks, travellers } from '../analysis/path.ts';
import type { Control } from '../model/recordings/gameplay.ts';
import { waitStep } from '../model/step.ts';
import { type Action, actionOf, actionsOn, SETTLE_MS } from './actions.ts';
import type { Answer, Entry, Playthrough } from './playthrough.ts';
import { type Screen, ScreenMap } from './screen-map.ts';
import { activitiesOf } from './screens.ts';
import { slingTrial, type Trial, trialsOn } from './trials.ts';

/** With all actions tried, a new screen is waited for this long. Splash screens animate for up to 15 s. */
const GIVE_UP_STALE_MS = 40_000;
const GIVE_UP_MS = 240_000;
/** With a game in hand, another screen is looked for only this long. */
const CONTENT_STALE_MS = 20_000;
/** Time for one more round of trials. */
const DOUBT_MS = 9000;
const PATIENCE_MS = 2500;
/** One trial is begun this often on one screen, and one way out of it is taken this often. */
const MAX_TRIALS = 3;
const MAX_RETURNS = 6;
/** The patient trials come once the likeliest actions have led nowhere. */
const PATIENT_AFTER_ACTIONS = 6;
const REST_EVERY_ACTIONS = 8;
/** Actions that changed something are made again in turn, this many at a time. */
const REPEAT_BATCH = 3;
/** An action that keeps making progress is made this often in a row, which gets through an opening scene. */
const MAX_RUN = 30;
/** A screen on which this many moves made progress is a game. */
export const GAME_PROGRESS = 5;

export interface Bounds {
  /** Actions that got an earlier load nowhere, and answers that turned out to be chance. */
  shunned: Set<string>;
  hasTime(): boolean;
}

interface Steering {
  answer: Answer;
  entry: Entry;
}

const sharesLook = (one: Control, other: Control): boolean =>
  steeredLooks([one]).some((look) => steeredLooks([other]).includes(look));

export const trialName = (name: string): string => `trial ${name}`;
export const answerName = ({ trial, control }: Answer): string => `${trial.name} ${control.look}`;

/** Goes from screen to screen, trying on each whether input steers anything, and then what is new. */
export class Explorer {
  readonly map = new ScreenMap();
  /** An input steered something in a way that no menu would. */
  steered?: Steering;
  /** It did so only once. */
  isDoubtful = false;
  /** The entries after which something had begun. */
  readonly turns = new Set<Entry>();
  /** An answer that did not come again, perhaps because the round was over. It stands if no better one follows. */
  #doubted?: Steering & { untilMs: number };
  #screen: Screen;
  #newScreenMs = 0;
  /** What was tried since the last turn. */
  readonly #done = new Set<string>();
  readonly #activities = new Set<string>();
  readonly #losses: string[] = [];
  #unrepeated: Action[] = [];
  /** The last look at a screen found an action that it has not had. */
  #hasUntried = true;

  constructor(
    readonly playthrough: Playthrough,
    readonly bounds: Bounds,
  ) {
    this.#screen = this.map.place(playthrough.observation, 0);
    for (const activity of activitiesOf(playthrough.observation)) this.#activities.add(activity);
  }

  async explore(): Promise<void> {
    while (this.#goesOn()) {
      const { observation } = this.playthrough;
      const screen = this.#screen;
      const timesTried = ({ name }: Action): number => screen.tried.get(name) ?? 0;
      const actions = actionsOn(observation).filter(
        ({ name }) => !this.#done.has(name) && !this.bounds.shunned.has(name),
      );
      const invited = actions.find((action) => action.invited && timesTried(action) === 0);
      const onward = actions.find(
        (action) => timesTried(action) < MAX_RETURNS && screen.exits.get(action.name)?.offersMore(screen),
      );
      const [next] = actions.sort((a, b) => screen.rankOf(a) - screen.rankOf(b));
      this.#hasUntried = actions.some((action) => timesTried(action) === 0 && screen.rankOf(action) === 0);
      const trial = this.#nextTrial();
      const isPatient =
        !screen.wasPatient && (this.#done.size >= PATIENT_AFTER_ACTIONS || !next) && hasLoop(observation.motion);

      if (invited && (screen.trialsBegun.size > 0 || this.turns.size === 0 || !hasLoop(observation.motion)))
        await this.#act(invited);
      else if (trial) await this.#try(trial);
      else if (onward) await this.#act(onward);
      else if (isPatient) await this.#bePatient();
      else if (this.#unrepeated.length >= (next ? REPEAT_BATCH : 1)) await this.#repeat();
      else if (next) await this.#act(next);
      else await this.#rest(PATIENCE_MS);
    }
    this.isDoubtful = !this.steered && !!this.#doubted;
    this.steered ??= this.#doubted;
  }

  #goesOn(): boolean {
    const { nowMs } = this.playthrough;
    const staleMs = nowMs - this.#newScreenMs;
    const isContent =
      staleMs > CONTENT_STALE_MS && this.map.screens.some((screen) => screen.progress().length >= GAME_PROGRESS);
    const endMs = this.#doubted?.untilMs ?? GIVE_UP_MS;
    const isStale = staleMs > GIVE_UP_STALE_MS && !this.#hasUntried;
    return !this.steered && this.bounds.hasTime() && nowMs < endMs && !isStale && !isContent;
  }

  /** Files the last entry, and returns whether it is still the same screen. */
  #note(): boolean {
    const { log, nowMs } = this.playthrough;
    const entry = log.at(-1) as Entry;
    const [from, known] = [this.#screen, this.map.screens.length];
    this.#screen = this.map.place(entry.after, log.length);
    if (this.map.screens.length > known) this.#newScreenMs = nowMs;
    const activities = activitiesOf(entry.after);
    const hasBegun = activities.some((activity) => !this.#activities.has(activity));
    const setsOff = !endsInMotion(entry.before.motion) && endsInMotion(entry.after.motion) && !entry.trial;
    for (const activity of activities) this.#activities.add(activity);
    const screen = this.#screen;
    if (screen !== from) this.#unrepeated = [];
    if (screen !== from || hasBegun) this.#done.clear();
    if (screen !== from || hasBegun || setsOff) this.turns.add(entry);
    // Where things come and go by themselves, that they set off is no news.
    if (hasBegun || (setsOff && !screen.hasTraffic)) screen.trialsSpent.clear();
    return this.#screen === from;
  }

  async #rest(durationMs: number): Promise<void> {
    const entry = await this.playthrough.do([waitStep(durationMs)]);
    if (this.#note()) this.#screen.seeAtRest(entry);
  }

  /** Returns whether it changed something on the same screen. */
  async #make(action: Action): Promise<boolean> {
    const screen = this.#screen;
    screen.noteTry(action);
    const entry = await this.playthrough.do([...action.steps, waitStep(SETTLE_MS)]);
    if (!this.#note()) {
      screen.exits.set(action.name, this.#screen);
      this.#screen.isReplayed ||= action.invited && this.#screen.arrival < screen.arrival;
      return false;
    }
    screen.moves.push({ action, entry });
    this.#done.add(action.name);
    this.steered ??= this.#slingIn(entry);
    if (action.invited && screen.tried.get(action.name) === 1) await this.#awaitBeginning(entry);
    return screen.isChangedBy(entry);
  }

  /** What a Start button begins may show only later, and must not be put down to the next action. */
  async #awaitBeginning(entry: Entry): Promise<void> {
    if (this.turns.has(entry)) return;
    const later = await this.playthrough.do([waitStep(2 * SETTLE_MS)]);
    this.#note();
    if (this.turns.has(later)) this.turns.add(entry);
  }

  /** A shot may not be there to be made again, so the drag that was made stands for its trial. */
  #slingIn(entry: Entry): Steering | undefined {
    const [step] = entry.steps;
    const { motion } = entry.after;
    if (step?.kind !== 'drag') return undefined;
    const trial = slingTrial(step);
    const beganMs = [0, 0, motion.durationMs - SETTLE_MS];
    const found = trial.read(motion, beganMs);
    const answer = found && { ...found, trial, beganMs };
    return answer && !this.#screen.ambient.has(answer.control.look) && !this.bounds.shunned.has(answerName(answer))
      ? { answer, entry }
      : undefined;
  }

  async #act(action: Action): Promise<void> {
    const screen = this.#screen;
    if (!action.invited && !screen.tried.has(action.name) && screen.tried.size % REST_EVERY_ACTIONS === 0) {
      // A rest right after a move would take the end of that move for the screen's own.
      if (screen.moves.length > 0) await this.playthrough.do([waitStep(PATIENCE_MS / 2)]).then(() => this.#note());
      await this.#rest(2 * SETTLE_MS);
    }
    // A dropdown holds settings, and no moves.
    if (screen === this.#screen && (await this.#make(action)) && action.steps[0]?.kind !== 'select')
      this.#unrepeated.push(action);
  }

  async #repeat(): Promise<void> {
    const screen = this.#screen;
    const actions = this.#unrepeated.splice(0);
    for (const action of actions) if (screen === this.#screen) await this.#make(action);
    for (const action of actions) {
      const isProgress = (): boolean => {
        const last = screen.moves.findLast((move) => move.action === action);
        return !!last && screen.progress().includes(last.entry);
      };
      while (
        screen === this.#screen &&
        (screen.tried.get(action.name) ?? 0) < MAX_RUN &&
        this.#goesOn() &&
        isProgress()
      )
        await this.#make(action);
    }
  }

  /** Among many things that move, one may keep time with the inputs by chance. It will not do so twice. */
  async #weigh(first: Steering, isPlain: boolean): Promise<void> {
    const { playthrough } = this;
    if (isPlain || !endsInMotion(first.entry.after.motion)) {
      this.steered = first;
      return;
    }
    const again = await playthrough.try(first.answer.trial, !!first.answer.trial.tap);
    this.#note();
    if (again?.sure && sharesLook(again.control, first.answer.control)) this.steered = first;
    else this.#doubted ??= { ...first, untilMs: playthrough.nowMs + DOUBT_MS };
  }

  /** A game that is lost in a second shows its control only to the first trial, so the one that lost it goes last. */
  #nextTrial(): Trial | undefined {
    const screen = this.#screen;
    const timesLost = ({ name }: Trial): number => this.#losses.filter((lost) => lost === name).length;
    const [trial] = trialsOn(this.playthrough.observation, 'quick')
      .filter(({ name }) => !this.bounds.shunned.has(trialName(name)))
      .filter(({ name }) => !screen.trialsSpent.has(name) && (screen.trialsBegun.get(name) ?? 0) < MAX_TRIALS)
      .sort((a, b) => timesLost(a) - timesLost(b));
    screen.owesTrials = !!trial;
    return trial;
  }

  async #bePatient(): Promise<void> {
    const screen = this.#screen;
    screen.wasPatient = true;
    for (const trial of trialsOn(this.playthrough.observation, 'patient'))
      if (screen === this.#screen && this.#goesOn()) await this.#try(trial);
  }

  async #try(trial: Trial): Promise<void> {
    const { playthrough } = this;
    const screen = this.#screen;
    screen.trialsBegun.set(trial.name, (screen.trialsBegun.get(trial.name) ?? 0) + 1);
    const answer = await playthrough.try(trial);
    const entry = playthrough.log.at(-1) as Entry;
    const hasStayed = this.#note();
    const wasMoving = endsInMotion(entry.before.motion);
    const isLost = wasMoving && !screen.hasTraffic && (!hasStayed || !endsInMotion(entry.after.motion));
    screen.trialsSpent.add(trial.name);
    if (isLost) this.#losses.push(trial.name);
    screen.wasLost ||= isLost && (screen.trialsBegun.size > 1 || hasStayed);
    // The others would be made on a game that is over.
    if (isLost && hasStayed) for (const { name } of trialsOn(entry.after, 'quick')) screen.trialsSpent.add(name);
    if (!hasStayed && trial.tap && !isLost) {
      screen.noteTry(actionOf([trial.tap]));
      screen.exits.set(trial.name, this.#screen);
    }
    if (!answer || this.bounds.shunned.has(answerName(answer))) return;
    const { look } = answer.control;
    const isAlone = travellers(entry.after.motion).every((track) => track.look === look);
    if (answer.sure) await this.#weigh({ answer, entry }, isAlone && !screen.ambient.has(look));
    else if (!isAlone || !screen.hint) screen.hint = { answer, entry };
  }
}
