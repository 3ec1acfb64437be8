import { endsInMotion, hasLoop, steeredLooks, travellers } from '../analysis/path.ts';
import type { Control } from '../model/recordings/gameplay.ts';
import { waitStep } from '../model/step.ts';
import { type Action, actionsOn, SETTLE_MS } from './actions.ts';
import type { Answer, Entry, Playthrough } from './playthrough.ts';
import { type Screen, ScreenMap } from './screen-map.ts';
import { activitiesOf } from './screens.ts';
import { type Trial, trialsOn } from './trials.ts';

/** Splash screens animate for up to 15 s, and a screen's actions take about half a minute. */
const GIVE_UP_STALE_MS = 50_000;
const GIVE_UP_MS = 180_000;
/** With a game in hand, another screen is looked for only this long. */
const CONTENT_STALE_MS = 20_000;
/** Time for one more round of trials. */
const DOUBT_MS = 9000;
const PATIENCE_MS = 2500;
const MAX_TRIAL_ROUNDS = 4;
const MAX_LOSSES = 5;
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

export const answerName = ({ trial, control }: Answer): string => `${trial.name} ${control.look}`;

/** Goes from screen to screen, trying on each whether input steers anything, and then what is new. */
export class Explorer {
  readonly map = new ScreenMap();
  /** An input steered something in a way that no menu would. */
  steered?: Steering;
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
  #owesTrials = true;
  #wasPatient = false;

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
      const timesTried = ({ name }: Action): number => this.#screen.tried.get(name) ?? 0;
      const actions = actionsOn(observation).filter(
        ({ name }) => !this.#done.has(name) && !this.bounds.shunned.has(name),
      );
      const invited = actions.find((action) => action.invited && timesTried(action) === 0);
      const [next] = actions.sort((a, b) => Math.floor(timesTried(a) / 2) - Math.floor(timesTried(b) / 2));
      const isPatient =
        !this.#wasPatient && (this.#done.size >= PATIENT_AFTER_ACTIONS || !next) && hasLoop(observation.motion);

      if (invited && (this.#screen.trialRounds > 0 || this.turns.size === 0 || !hasLoop(observation.motion)))
        await this.#act(invited);
      else if (this.#owesTrials && this.#screen.trialRounds < MAX_TRIAL_ROUNDS) await this.#runTrials('quick');
      else if (isPatient) await this.#runTrials('patient');
      else if (this.#unrepeated.length >= (next ? REPEAT_BATCH : 1)) await this.#repeat();
      else if (next) await this.#act(next);
      else await this.#rest(PATIENCE_MS);
    }
    this.steered ??= this.#doubted;
  }

  #goesOn(): boolean {
    const { nowMs } = this.playthrough;
    const staleMs = nowMs - this.#newScreenMs;
    const isContent =
      staleMs > CONTENT_STALE_MS && this.map.screens.some((screen) => screen.progress().length >= GAME_PROGRESS);
    const endMs = this.#doubted?.untilMs ?? GIVE_UP_MS;
    return !this.steered && this.bounds.hasTime() && nowMs < endMs && staleMs < GIVE_UP_STALE_MS && !isContent;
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
    if (this.#screen !== from) {
      this.#unrepeated = [];
      this.#wasPatient = this.#screen.trialRounds > MAX_TRIAL_ROUNDS / 2;
    }
    if (this.#screen !== from || hasBegun) this.#done.clear();
    if (this.#screen !== from || hasBegun || setsOff) {
      this.turns.add(entry);
      this.#owesTrials = true;
    }
    return this.#screen === from;
  }

  async #rest(durationMs: number): Promise<void> {
    const entry = await this.playthrough.do([waitStep(durationMs)]);
    if (this.#note()) this.#screen.seeAtRest(entry);
  }

  /** Returns whether it changed something on the same screen. */
  async #make(action: Action): Promise<boolean> {
    const screen = this.#screen;
    screen.tried.set(action.name, (screen.tried.get(action.name) ?? 0) + 1);
    const entry = await this.playthrough.do([...action.steps, waitStep(SETTLE_MS)]);
    if (!this.#note()) {
      screen.exits.set(action.name, this.#screen);
      return false;
    }
    screen.moves.push({ action, entry });
    this.#done.add(action.name);
    return screen.isChangedBy(entry);
  }

  async #act(action: Action): Promise<void> {
    const screen = this.#screen;
    if (!action.invited && screen.tried.size % REST_EVERY_ACTIONS === 0) {
      // A rest right after a move would take the end of that move for the screen's own.
      if (screen.moves.length > 0) await this.playthrough.do([waitStep(PATIENCE_MS / 2)]).then(() => this.#note());
      await this.#rest(2 * SETTLE_MS);
    }
    if (screen === this.#screen && (await this.#make(action))) this.#unrepeated.push(action);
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
  async #weigh(first: Steering, isAlone: boolean): Promise<void> {
    const { playthrough } = this;
    if (isAlone || !endsInMotion(first.entry.after.motion)) {
      this.steered = first;
      return;
    }
    const again = await playthrough.try(first.answer.trial);
    this.#note();
    if (again?.sure && sharesLook(again.control, first.answer.control)) this.steered = first;
    else this.#doubted ??= { ...first, untilMs: playthrough.nowMs + DOUBT_MS };
    this.#owesTrials = true;
  }

  async #runTrials(depth: 'quick' | 'patient'): Promise<void> {
    const { playthrough } = this;
    this.#screen.trialRounds++;
    this.#owesTrials = false;
    this.#wasPatient ||= depth === 'patient';
    // A game that is lost in a second shows its control only to the first trial, so the one that lost it goes last.
    const timesLost = ({ name }: Trial): number => this.#losses.filter((lost) => lost === name).length;
    for (const trial of trialsOn(playthrough.observation, depth).sort((a, b) => timesLost(a) - timesLost(b))) {
      if (!this.#goesOn()) return;
      const screen = this.#screen;
      const answer = await playthrough.try(trial);
      const entry = playthrough.log.at(-1) as Entry;
      this.#note();
      if (answer && !this.bounds.shunned.has(answerName(answer))) {
        const isAlone = travellers(entry.after.motion).every(({ look }) => look === answer.control.look);
        if (answer.sure) await this.#weigh({ answer, entry }, isAlone);
        else if (!isAlone || !screen.hint) screen.hint = { answer, entry };
      }
      if (endsInMotion(entry.before.motion) && !endsInMotion(entry.after.motion) && this.#losses.length < MAX_LOSSES) {
        this.#losses.push(trial.name);
        this.#owesTrials = false;
        return;
      }
    }
  }
}
