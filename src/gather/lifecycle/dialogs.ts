import type { Session } from '../../browser/session.ts';
import { keyStep, type Step } from '../../model/step.ts';
import type { Viewport } from '../../model/viewport.ts';
import { type Choice, fewOfEach, findChoices, keyChoice, saying } from './moves.ts';
import { reachOf } from './page-state.ts';

const CLOSE_WORDS = /\b(ok|close|dismiss|continue|skip|accept|yes|got it|no thanks)\b|^[×✕✖xX]$/i;
const MAX_DISMISSALS = 14;
const CLOSING_MS = 300;

const stepMove = (key: string, step: Step): Choice => ({ step, key, words: [] });

/** For a dialog with no button: it goes at a key, at a click anywhere or beside it, or by itself. */
const LAST_RESORTS = [
  ...['Escape', 'Enter', 'Space'].map(keyChoice),
  stepMove('middle', { kind: 'click', at: { x: 0.5, y: 0.5 } }),
  stepMove('backdrop', { kind: 'click', at: { x: 0.98, y: 0.98 } }),
  stepMove('wait', { kind: 'wait', durationMs: 5000 }),
];
const MAX_BUTTONS = MAX_DISMISSALS - LAST_RESORTS.length;

/** Gets past what stands between a player and a link, such as a game-over dialog. It remembers what worked. */
export class Dialogs {
  #worked: string[] = [];

  constructor(
    readonly session: Session,
    readonly viewport: Viewport,
  ) {}

  get wereMet(): boolean {
    return this.#worked.length > 0;
  }

  /** Makes one dismissal after another until `isPast`, and says whether it came to that. */
  async dismissUntil(isPast: () => Promise<boolean>): Promise<boolean> {
    const tried: string[] = [];
    while (tried.length < MAX_DISMISSALS) {
      const move = await this.#dismiss(tried);
      if (!move) break;
      tried.push(move.key);
      if (!(await isPast())) continue;
      this.#worked = [move.key, ...this.#worked.filter((key) => key !== move.key)];
      return true;
    }
    return false;
  }

  async #dismiss(tried: string[]): Promise<Choice | undefined> {
    const { session } = this;
    let move: Choice | undefined;
    // The watch keeps the document, should a button reload the page.
    await session.watch(async () => {
      move = await this.#choose(tried);
      if (!move) return;
      if (move.step.kind === 'key') await session.call('unfocusDoor');
      const entry: Step[] = move.link?.takesText ? [{ kind: 'type', text: 'Ann' }, keyStep('Enter')] : [];
      await session.perform([move.step, ...entry]);
      await session.advance(CLOSING_MS);
    });
    return move;
  }

  async #choose(tried: string[]): Promise<Choice | undefined> {
    const { moves, url } = await findChoices(this.session, this.viewport);
    const offered = fewOfEach(moves, 3).filter(({ link, isText }) => (link ? !link.options : isText));
    // An anchor may lead on to another game.
    const staying = offered.filter(({ link }) => !link?.href || link.href.replace(/#$/, '') === url.replace(/#.*/, ''));
    const floating = offered.filter(({ link }) => link?.floats);
    const likely = [...saying(staying, CLOSE_WORDS), ...floating.filter((move) => staying.includes(move)), ...staying];
    const buttons = tried.length < MAX_BUTTONS ? [...likely, ...offered] : [];
    const all = [...buttons, ...LAST_RESORTS].filter(({ key }) => !tried.includes(key));
    for (const move of [...this.#worked.flatMap((key) => all.filter((each) => each.key === key)), ...all]) {
      if (!move.link || (await reachOf(this.session, move.link.selector)) === 'clear') return move;
    }
    return undefined;
  }
}
