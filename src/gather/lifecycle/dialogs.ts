import type { Session } from '../../browser/session.ts';
import { keyStep, type Step } from '../../model/step.ts';
import type { Viewport } from '../../model/viewport.ts';
import { type Choice, fewOfEach, findChoices, keyChoice, saying } from './choices.ts';
import { reachOf } from './page-state.ts';

const CLOSE_WORDS = /\b(ok|close|dismiss|continue|skip|accept|yes|got it|no thanks)\b|^[×✕✖xX]$/i;
const MAX_DISMISSALS = 14;
const CLOSING_MS = 300;

const stepChoice = (key: string, step: Step): Choice => ({ step, key, words: [] });

/** For a dialog with no button: it goes at a key, at a click anywhere or beside it, or by itself. */
const LAST_RESORTS = [
  ...['Escape', 'Enter', 'Space'].map(keyChoice),
  stepChoice('middle', { kind: 'click', at: { x: 0.5, y: 0.5 } }),
  stepChoice('backdrop', { kind: 'click', at: { x: 0.98, y: 0.98 } }),
  stepChoice('wait', { kind: 'wait', durationMs: 5000 }),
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
      const choice = await this.#dismiss(tried);
      if (!choice) break;
      tried.push(choice.key);
      if (!(await isPast())) continue;
      this.#worked = [choice.key, ...this.#worked.filter((key) => key !== choice.key)];
      return true;
    }
    return false;
  }

  async #dismiss(tried: string[]): Promise<Choice | undefined> {
    const { session } = this;
    let choice: Choice | undefined;
    // The watch keeps the document, should a button reload the page.
    await session.watch(async () => {
      choice = await this.#choose(tried);
      if (!choice) return;
      if (choice.step.kind === 'key') await session.call('unfocusLink');
      const entry: Step[] = choice.link?.takesText ? [{ kind: 'type', text: 'Ann' }, keyStep('Enter')] : [];
      await session.perform([choice.step, ...entry]);
      await session.advance(CLOSING_MS);
    });
    return choice;
  }

  async #choose(tried: string[]): Promise<Choice | undefined> {
    const { choices, url } = await findChoices(this.session, this.viewport);
    const offered = fewOfEach(choices, 3).filter(({ link, isText }) => (link ? !link.options : isText));
    // An anchor may lead on to another game.
    const staying = offered.filter(({ link }) => !link?.href || link.href.replace(/#$/, '') === url.replace(/#.*/, ''));
    const floating = offered.filter(({ link }) => link?.floats);
    const likely = [
      ...saying(staying, CLOSE_WORDS),
      ...floating.filter((choice) => staying.includes(choice)),
      ...staying,
    ];
    const buttons = tried.length < MAX_BUTTONS ? [...likely, ...offered] : [];
    const all = [...buttons, ...LAST_RESORTS].filter(({ key }) => !tried.includes(key));
    for (const choice of [...this.#worked.flatMap((key) => all.filter((each) => each.key === key)), ...all]) {
      if (!choice.link || (await reachOf(this.session, choice.link.selector)) === 'clear') return choice;
    }
    return undefined;
  }
}
