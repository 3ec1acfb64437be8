import { anythingMoved, isActive, turnsBack } from '../analysis/moves.ts';
import { mainControls } from '../model/controls.ts';
import type { Gameplay } from '../model/recordings/gameplay.ts';
import { selectorOf } from '../model/step.ts';
import type { Entry, Playthrough } from './playthrough.ts';
import { changedBetween, featureOf, featuresOf, promptsOf } from './screens.ts';

export type Knowledge = Pick<Gameplay, 'start' | 'controls' | 'restart' | 'features' | 'hasTraffic'>;

/** What play looks like in one load, and whether the screen shows it now. It gives the game no input. */
export class PlaySigns {
  /** What has been seen on the screen during play. */
  readonly features: Set<string>;
  /** Of what the player steers. */
  readonly looks: Pick<Knowledge['controls'][number], 'look' | 'otherLooks'>[];
  /** How many documents the tab had had when play began in the latest. */
  documents: number;
  readonly #game: Knowledge;
  readonly #playthrough: Playthrough;

  constructor(playthrough: Playthrough, game: Knowledge) {
    this.#playthrough = playthrough;
    this.#game = game;
    this.looks = game.controls.filter(({ look }) => look);
    this.documents = playthrough.session.documents;
    this.features = new Set(game.features ?? featuresOf(playthrough.observation));
  }

  /** Whether the last stretch showed play, from `fromMs` on. */
  seemsInPlay(fromMs = 0): boolean {
    const { motion, documents } = this.#playthrough.observation;
    if (documents !== this.documents || !this.isFamiliar()) return false;
    if (this.looks.length === 0) return !this.#game.hasTraffic || anythingMoved(motion, fromMs);
    return this.looks.some((looks) => isActive(motion, looks, fromMs));
  }

  /** The player is there on a screen of play, and the world has not stopped. */
  seemsToRest(hasTraffic = false): boolean {
    const { motion, documents } = this.#playthrough.observation;
    const hasStopped = hasTraffic && !anythingMoved(motion, motion.durationMs / 2);
    return documents === this.documents && !hasStopped && this.isFamiliar() && this.#isInSight();
  }

  /** What the player steers is still drawn, as far as that can be told. */
  #isInSight(): boolean {
    const { drawn } = this.#playthrough.observation;
    const looks = this.looks.flatMap(({ look, otherLooks }) => [look, ...otherLooks]);
    const isDrawnKind = looks.some((look) => this.features.has(featureOf(look)));
    return !isDrawnKind || drawn.some(({ label }) => looks.includes(label));
  }

  /** Nothing has come up that play has not shown, or the game's own button is still there to be pressed. */
  isFamiliar(): boolean {
    const { observation } = this.#playthrough;
    const buttons = this.#game.controls.flatMap(
      (control) => (control.kind === 'tap' && selectorOf(control.step)) || [],
    );
    if (observation.clickables.some(({ selector = '' }) => buttons.includes(selector))) return true;
    const unseen = (features: Set<string>): string[] => [...features].filter((feature) => !this.features.has(feature));
    const looks = featuresOf(observation);
    const prompts = unseen(promptsOf(observation));
    const hasPrompt = prompts.some((prompt) => prompt.startsWith('button')) || prompts.length >= 2;
    return !hasPrompt && unseen(looks).length <= looks.size / 2;
  }

  /** Takes what is on the screen for a part of play. */
  learn(): void {
    for (const feature of featuresOf(this.#playthrough.observation)) this.features.add(feature);
  }

  /** Two tests that steer opposite ways can show play on a screen that has come to look different. */
  answersBoth(...tests: [Entry, Entry]): boolean {
    const [main] = mainControls(this.#game.controls);
    if (main?.kind !== 'hold' || tests[0].before.documents !== tests[1].after.documents) return false;
    if (this.looks.some((looks) => turnsBack(tests[0].after.motion, tests[1].after.motion, looks))) return true;
    // A slow snake's one hop makes no track.
    const changes = tests.every(({ before, after }) => changedBetween(before, after).length > 0);
    return changes && !this.#game.hasTraffic && this.isFamiliar() && !anythingMoved(tests[1].after.motion);
  }
}
