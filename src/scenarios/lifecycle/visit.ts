import type { Session } from '../../browser/session.ts';
import type { Passage } from '../../model/recordings/entrance.ts';
import type { Control } from '../../model/recordings/gameplay.ts';
import { IDLE_MS, type Visit, WATCH_MS } from '../../model/recordings/mounts.ts';
import { selectorOf } from '../../model/step.ts';
import { drive } from '../drive.ts';
import { isShown, waitUntil } from '../observe.ts';
import type { Studio } from '../scenario.ts';
import { land, premisesOf } from './premises.ts';
import { go } from './ways.ts';

const SEED = 1;
/** Long enough for a teardown that waits for a frame, a transition or a fade-out. */
const TEARDOWN_MS = 1000;
const START_BUTTON_MS = 3000;
const MAX_TRACKS = 24;

/** Takes one session in and out of the game, the same way each time. */
export class Visitor {
  #round = 0;

  constructor(
    readonly studio: Studio,
    readonly session: Session,
    readonly passage: Passage,
    readonly controls: Control[],
  ) {}

  /** From a fresh load to the page outside the game. */
  async arrive(): Promise<void> {
    await land(this.studio, this.session);
    await this.session.perform(this.passage.approach);
    if (this.passage.startsInside) await this.leave();
  }

  /** Gives the next mount the same chance, frame phase and storage as every other. */
  async prepare(): Promise<void> {
    const { session } = this;
    await Promise.all([
      session.call('restoreStorage'),
      session.call('reseed', SEED),
      session.call('setRate', this.studio.settings.rates[0] ?? 60, SEED),
      session.call('beginRound', ++this.#round),
    ]);
  }

  /** From the mounted game to play. A button that only the first mount shows, as a tutorial's does, is passed over. */
  async start(): Promise<void> {
    for (const step of this.passage.start) {
      const selector = selectorOf(step);
      if (selector && !(await waitUntil(this.session, START_BUTTON_MS, () => isShown(this.session, selector))))
        continue;
      await this.session.perform([step]);
    }
  }

  async enter(): Promise<void> {
    await this.prepare();
    await go(this.session, this.passage.mount, 'mount');
    await this.start();
  }

  /** The first moments of play: hands off, so that a stuck key shows, and then with the controls. */
  async begin(durationMs: number): Promise<void> {
    await this.session.advance(Math.min(IDLE_MS, durationMs));
    await drive(this.session, this.controls, durationMs - IDLE_MS);
  }

  async watch(durationMs = WATCH_MS): Promise<Visit> {
    const { session } = this;
    const motion = await session.watch(() => this.begin(durationMs));
    const [{ stages, react }, censuses] = await Promise.all([premisesOf(session), session.call('census')]);
    const census = censuses.flat();
    return {
      motion: { ...motion, tracks: motion.tracks.slice(0, MAX_TRACKS) },
      stages,
      react,
      alive: motion.drawsMs.length > 0 || motion.tracks.length > 0 || census.some(({ recent }) => recent > 0),
    };
  }

  async leave(): Promise<void> {
    const { unmount } = this.passage;
    await this.session.call('endRound');
    await go(this.session, unmount, 'unmount');
    await this.session.advance(TEARDOWN_MS);
  }
}
