import { travellers } from '../analysis/path.ts';
import type { Action } from './actions.ts';
import type { Observation } from './observe.ts';
import type { Answer, Entry } from './playthrough.ts';
import { changedBetween, layoutOf, likenessOf } from './screens.ts';

/** A screen is known by its first looks and its latest, since a board changes as it is played. */
const SAMPLES = 3;
/** More aimed actions than this on one screen wait until all others were tried. */
const MAX_AIMED = 16;

/** All that was learnt on one screen. */
export class Screen {
  readonly samples: Observation[] = [];
  /** How often each action was made here. */
  readonly tried = new Map<string, number>();
  /** The actions after which it was still this screen. */
  readonly moves: { action: Action; entry: Entry }[] = [];
  /** The actions after which it was another. */
  readonly exits = new Map<string, Screen>();
  /** The looks and texts that change with no input. */
  readonly ambient = new Set<string>();
  /** An answer here that a menu might have given too. */
  hint?: { answer: Answer; entry: Entry };
  /** How often each trial was begun here. */
  readonly trialsBegun = new Map<string, number>();
  /** The trials that have nothing more to show here. */
  readonly trialsSpent = new Set<string>();
  /** A trial that is worth making here is not spent. */
  owesTrials = true;
  wasPatient = false;
  /** Things were travelling as a trial began, and then it was over. */
  wasLost = false;
  /** A later screen has a button such as "Play again" that leads here. */
  isReplayed = false;
  /** It has such a button itself. */
  invites = false;
  #aimed = 0;
  /** The looks that travel with no input. */
  readonly traffic = new Set<string>();

  constructor(
    /** How many entries of the log led here. */
    readonly arrival: number,
  ) {}

  noteTry({ name, aimed, invited }: Action): void {
    this.invites ||= invited;
    if (aimed && !this.tried.has(name)) this.#aimed++;
    this.tried.set(name, (this.tried.get(name) ?? 0) + 1);
  }

  /** The lower, the sooner. An action may be needed twice, unless it is known where it leads. */
  rankOf({ name, aimed }: Action): number {
    const times = this.tried.get(name) ?? 0;
    if (times === 0) return aimed && this.#aimed >= MAX_AIMED ? 0.5 : 0;
    return this.exits.has(name) ? times : Math.floor(times / 2);
  }

  /** Whether it, or a screen beyond it, is less known than `screen`. */
  offersMore(screen: Screen): boolean {
    if (this.owesTrials && this.trialsBegun.size > 0) return true;
    const beyond = [...this.exits.values()].filter(({ arrival }) => arrival > this.arrival);
    return (
      this.arrival > screen.arrival &&
      (this.tried.size < screen.tried.size || beyond.some((next) => next.offersMore(screen)))
    );
  }

  likeness(observation: Observation): number {
    return Math.max(0, ...this.samples.map((sample) => likenessOf(sample, observation)));
  }

  see(observation: Observation): void {
    if (this.samples.push(observation) > 2 * SAMPLES) this.samples.splice(SAMPLES, 1);
  }

  seeAtRest({ before, after }: Entry): void {
    for (const key of changedBetween(before, after)) this.ambient.add(key);
    for (const { look } of after.motion.tracks) this.ambient.add(look);
    for (const { look } of travellers(after.motion)) this.traffic.add(look);
  }

  get hasTraffic(): boolean {
    return this.traffic.size > 0;
  }

  /** The entry left something changed that does not change by itself. */
  isChangedBy({ before, after }: Entry): boolean {
    return changedBetween(before, after).some((key) => !this.ambient.has(key));
  }

  /** The entry set something travelling that does not move by itself. */
  isStirredBy({ after }: Entry): boolean {
    return travellers(after.motion).some(({ look }) => !this.ambient.has(look));
  }

  /**
   * The moves that led to a position never seen before, by actions that never led back to one. A menu has few positions,
   * and its markers, toggles and choices keep returning to them. A game goes on.
   */
  progress(): Entry[] {
    const positionOf = (observation: Observation): string =>
      [...layoutOf(observation)]
        .filter(([key]) => !this.ambient.has(key))
        .sort()
        .join();
    const seen = new Set<string>();
    const undone = new Set<string>();
    const changes = this.moves.filter(({ action, entry }) => {
      const [was, is] = [positionOf(entry.before), positionOf(entry.after)];
      if (was !== is && seen.has(is)) undone.add(action.name);
      seen.add(was).add(is);
      return was !== is;
    });
    const wasRepeated = (name: string): boolean => this.moves.filter(({ action }) => action.name === name).length > 1;
    return changes.filter(({ action: { name } }) => !undone.has(name) && wasRepeated(name)).map(({ entry }) => entry);
  }
}

/** The screens of one playthrough. */
export class ScreenMap {
  readonly screens: Screen[] = [];
  readonly #byObservation = new WeakMap<Observation, Screen>();

  /** Files an observation under its screen. `arrival` is the length of the log that led to it. */
  place(observation: Observation, arrival: number): Screen {
    const screen = this.find(observation) ?? new Screen(arrival);
    if (!this.screens.includes(screen)) this.screens.push(screen);
    screen.see(observation);
    this.#byObservation.set(observation, screen);
    return screen;
  }

  find(observation: Observation): Screen | undefined {
    const known = this.#byObservation.get(observation);
    if (known) return known;
    const [best] = this.screens
      .map((screen) => ({ screen, likeness: screen.likeness(observation) }))
      .sort((a, b) => b.likeness - a.likeness);
    return best?.likeness ? best.screen : undefined;
  }
}
