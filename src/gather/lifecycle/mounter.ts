import type { Session } from '../../browser/session.ts';
import { type Holding, MENU_ROUND } from '../../model/calls/resources.ts';
import type { MountSteps } from '../../model/recordings/mount-search.ts';
import { IDLE_MS, type MountPlay, WATCH_MS } from '../../model/recordings/mounts.ts';
import { type Step, selectorOf } from '../../model/step.ts';
import type { Knowledge } from '../../play/play-signs.ts';
import { Player } from '../../play/player.ts';
import { drive, isShown } from '../../play/script.ts';
import type { GatherContext } from '../gatherer.ts';
import { waitUntil } from '../observe.ts';
import { Dialogs } from './dialogs.ts';
import { ask, land, pageStateOf, reachOf } from './page-state.ts';
import { stayInside } from './stay-inside.ts';
import { awaitHooks, setOff, targetsOf } from './transition.ts';
import { unmountGame } from './unmount.ts';

const SEED = 1;
/** Long enough for a teardown that waits for a frame, a transition or a fade-out. */
const TEARDOWN_MS = 1000;
const START_BUTTON_MS = 3000;
const MAX_TRACKS = 24;

/** Takes one session in and out of the game, the same way each time. */
export class Mounter {
  readonly game: Knowledge;
  #round = 0;
  readonly #dialogs: Dialogs;

  constructor(
    readonly context: GatherContext,
    readonly session: Session,
    readonly mountSteps: MountSteps,
    game: Knowledge,
  ) {
    this.game = stayInside(game, mountSteps);
    this.#dialogs = new Dialogs(session, context.settings.viewport);
  }

  /** From a fresh load to the page outside the game. */
  async arrive(): Promise<void> {
    await land(this.context, this.session);
    await this.session.perform(this.mountSteps.approach);
    if (!this.mountSteps.startsInside) return;
    await this.session.call('markOutside', true);
    await this.leave();
  }

  /** Gives the next mount the same chance, frame phase and storage as every other. */
  async prepare(): Promise<void> {
    const { session } = this;
    await Promise.all([
      session.call('restoreStorage'),
      session.call('reseed', SEED),
      session.call('setRate', this.context.settings.rates[0] ?? 60, SEED),
      session.call('beginRound', ++this.#round),
      session.call('markOutside'),
    ]);
  }

  /** From the mounted game to play. A button that only the first mount shows, as a tutorial's does, is passed over. */
  async start(): Promise<void> {
    for (const step of this.mountSteps.start) {
      const selector = selectorOf(step);
      if (selector && !(await waitUntil(this.session, START_BUTTON_MS, () => isShown(this.session, selector))))
        continue;
      await this.session.perform([step]);
    }
  }

  /** Does the mount steps, past any dialog that the last game left, and waits for nothing. */
  async beginMount(): Promise<void> {
    const { session, mountSteps } = this;
    const beginRound = () => session.call('endRound').then(() => session.call('beginRound', this.#round));
    const opensMenu =
      mountSteps.swapsGame && targetsOf(mountSteps.mount).length === (mountSteps.mount as Step[]).length;
    if (opensMenu) await session.call('beginRound', MENU_ROUND);
    const isPatient = !this.#dialogs.wereMet && this.#round === 1;
    const blocked = await setOff(session, mountSteps.mount, 'mount', {
      isPatient,
      beforeLastStep: opensMenu ? beginRound : undefined,
    });
    if (!blocked) return;
    await beginRound();
    const isClear = async () => (await reachOf(session, blocked)) === 'clear';
    if ((await reachOf(session, blocked)) === 'covered') await this.#dialogs.dismissUntil(isClear);
    const steps = mountSteps.mount as Step[];
    await session.perform(steps.slice(steps.findIndex((step) => targetsOf([step]).includes(blocked))));
  }

  async enter(): Promise<void> {
    await this.prepare();
    await this.beginMount();
    if (this.mountSteps.mount === 'hook') await awaitHooks(this.session, 'mount');
    await this.start();
    await ask(this.session, 'findView');
  }

  /** The first moments of play: hands off, so that a stuck key shows, and then with the controls. */
  async begin(durationMs: number): Promise<void> {
    await this.session.advance(Math.min(IDLE_MS, durationMs));
    await drive(this.session, this.game.controls, durationMs - IDLE_MS);
  }

  /** Plays on with every control, and restarts a lost round. It looks for no new way to, since one might lead out. */
  async play(durationMs: number): Promise<void> {
    const player = await Player.join(this.session, this.game);
    await player.play(durationMs, false);
  }

  /** The running loops and intervals that this mount started. */
  async ownLoops(): Promise<Holding[]> {
    const holdings = (await this.session.call('countResources')).flat();
    return holdings.filter(({ kind, recent }) => (kind === 'loop' || kind === 'interval') && recent > 0);
  }

  async watch(durationMs = WATCH_MS): Promise<MountPlay> {
    const { session } = this;
    const motion = await session.watch(() => this.begin(durationMs));
    const [{ surfaces, react }, countsByRound] = await Promise.all([
      pageStateOf(session),
      session.call('countResources'),
    ]);
    const holdings = countsByRound.flat();
    return {
      motion: { ...motion, tracks: motion.tracks.slice(0, MAX_TRACKS) },
      stages: surfaces,
      react,
      alive: motion.drawsMs.length > 0 || motion.tracks.length > 0 || holdings.some(({ recent }) => recent > 0),
    };
  }

  async leave(): Promise<void> {
    await this.#unmount();
    await this.session.advance(TEARDOWN_MS);
  }

  /** Leaves as early as the page allows: some exits are there only once play has begun. */
  async leaveAtOnce(): Promise<void> {
    const { session, mountSteps } = this;
    const { unmount } = mountSteps;
    if (!Array.isArray(unmount)) return void (await setOff(session, unmount, 'unmount'));
    const targets = targetsOf(unmount);
    if (targets.length < unmount.length && mountSteps.signs?.viewGone) {
      await waitUntil(session, START_BUTTON_MS, () => ask(session, 'findView'));
    }
    if (!targets[0] || !(await isShown(session, targets[0]))) await this.start();
    // Clicks that landed need no check, which would give the teardown time to end. A key may have found no listener.
    if (targets.length < unmount.length || (await setOff(session, unmount, 'unmount'))) await this.#unmount();
  }

  #unmount(): Promise<void> {
    const isGiven = !!this.context.settings.unmount;
    return unmountGame(this.session, this.mountSteps, { dialogs: this.#dialogs, round: this.#round, isGiven });
  }
}
