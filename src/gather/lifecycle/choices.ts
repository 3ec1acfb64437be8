import type { Session } from '../../browser/session.ts';
import type { Link } from '../../model/calls/resources.ts';
import type { Sight } from '../../model/calls/scene.ts';
import { keyStep, type Step } from '../../model/step.ts';
import { formatSteps } from '../../model/step-text.ts';
import type { Viewport } from '../../model/viewport.ts';
import { type PageScreen, screenOf } from './page-state.ts';

/** One thing that a player could do on a screen. */
export interface Choice {
  step: Step;
  /** The same on another screen that offers the same choice. */
  key: string;
  /** What it reads or is called. Words put choices in order, and decide nothing. */
  words: string[];
  link?: Link;
  /** It is a text drawn in a canvas. */
  isText?: boolean;
}

/** A button stays where it is for this long, and most of a game's entities do not. */
const STILL_MS = 150;
/** A button is no larger than this share of the viewport. */
const MAX_BUTTON_SHARE = 0.1;
const MAX_DRAWN = 8;

export const keyChoice = (code: string): Choice => ({ step: keyStep(code), key: `key ${code}`, words: [] });

/** A click on a link, or one choice for each option of a `select`. */
export function choicesOf(link: Link): Choice[] {
  const { selector, text, options } = link;
  const name = (selector.split(' > ').at(-1) ?? '').replace(/[-_#.]/g, ' ');
  const choices = options?.map((option) => ({
    step: { kind: 'select', at: selector, option } as const,
    words: [option],
  }));
  return (choices ?? [{ step: { kind: 'click', at: selector } as const, words: [text, name] }]).map((choice) => ({
    ...choice,
    key: `${formatSteps([choice.step])} ${choices ? '' : text.replace(/\d+/g, '#')}`,
    link,
  }));
}

const placeOf = ({ label, x, y }: Sight): string => `${label} ${Math.round(x)} ${Math.round(y)}`;

const drawnOn = ({ surveys }: PageScreen): Sight[] =>
  surveys.flatMap(({ drawn, clickables }, index) => (index === 0 ? drawn : [...drawn, ...clickables]));

/** Clicks on what stands still in a canvas or a frame: texts first, then what is drawn once only, from the corners inwards. */
function drawnChoices(earlier: PageScreen, screen: PageScreen, { width, height }: Viewport): Choice[] {
  const still = new Set(drawnOn(earlier).map(placeOf));
  const all = drawnOn(screen);
  const textOf = ({ label }: Sight) => /^text "(.*)"$/s.exec(label)?.[1];
  const copiesOf = (sight: Sight) => (textOf(sight) ? 0 : all.filter(({ label }) => label === sight.label).length);
  const areas = screen.surveys.flatMap(({ canvases }) => canvases);
  const [area = { x: width / 2, y: height / 2 }] = areas.sort((a, b) => b.width * b.height - a.width * a.height);
  const outwards = ({ x, y }: Sight) => Math.hypot(x - area.x, y - area.y);
  const buttons = all
    .filter((sight) => still.has(placeOf(sight)) && sight.width * sight.height <= MAX_BUTTON_SHARE * width * height)
    .filter(({ x, y }) => x > 0 && x < width && y > 0 && y < height)
    .map((sight) => ({ sight, copies: copiesOf(sight) }))
    .sort((a, b) => a.copies - b.copies || outwards(b.sight) - outwards(a.sight))
    .filter(({ copies }, rank) => copies === 0 || rank < MAX_DRAWN);
  return buttons.map(({ sight }) => ({
    step: { kind: 'click', at: { x: Number((sight.x / width).toFixed(4)), y: Number((sight.y / height).toFixed(4)) } },
    key: textOf(sight) ? sight.label : placeOf(sight),
    words: [textOf(sight) ?? sight.label.replace(/[-_.]/g, ' ')],
    isText: !!textOf(sight),
  }));
}

/** The screen with its choices. What is drawn is known only while the session is watching. */
export async function findChoices(session: Session, viewport: Viewport): Promise<PageScreen & { choices: Choice[] }> {
  // A watch that has just begun has seen nothing drawn.
  await session.advanceFrames(2);
  const earlier = await screenOf(session);
  await session.advance(STILL_MS);
  const screen = await screenOf(session);
  const linked = screen.links
    .flatMap(choicesOf)
    .filter(({ step, link }) => step.kind !== 'select' || step.option !== link?.chosen);
  const hearsPointer = screen.surveys.some(({ listens }) =>
    listens.some((type) => /^(click|mouse|pointer|touch)/.test(type)),
  );
  return { ...screen, choices: [...linked, ...(hearsPointer ? drawnChoices(earlier, screen, viewport) : [])] };
}

export const saying = (choices: Choice[], pattern: RegExp): Choice[] =>
  choices.filter(({ words }) => words.some((word) => pattern.test(word)));

/** The first few of each list of links, so that a board of a hundred cells does not use up all the tries. */
export function fewOfEach(choices: Choice[], count: number): Choice[] {
  const listOf = ({ link, key }: Choice) => link?.listKey ?? key;
  return choices.filter(
    (choice) => choices.filter((other) => listOf(other) === listOf(choice)).indexOf(choice) < count,
  );
}
