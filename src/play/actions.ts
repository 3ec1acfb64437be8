import type { Clickable, Sight } from '../model/calls/scene.ts';
import { keyStep, type Step } from '../model/step.ts';
import { formatSteps } from '../model/step-text.ts';
import { askedKeys, namedKeys, type Purpose, purposeOf } from './hints.ts';
import { areaOf, isInView, listensFor, type Observation, pointIn } from './observe.ts';
import { linesOf } from './screens.ts';
import {
  areaDrags,
  clickAt,
  clickOn,
  drawnButtons,
  gridClicks,
  movingTargets,
  outlierDrags,
  pieceDrags,
  piecesOf,
  pressableThings,
  thingDrags,
  thingFlicks,
} from './targets.ts';

/** Something that a player could try on a screen. */
export interface Action {
  /** The same whenever it is the same thing to try. */
  name: string;
  steps: Step[];
  /** The screen itself asks for it, as a Play button does. */
  invited: boolean;
  /** It aims at something that is drawn, of which a screen that animates has no end. */
  aimed?: boolean;
}

/** How long a screen gets to answer an action. */
export const SETTLE_MS = 500;
/** These pause or mute a game that is under way, so a text that names them is no invitation. */
const SYSTEM_KEYS = /^(KeyP|KeyM|Escape|F\d+)$/;
const MOST = { labelled: 4, elements: 16, likeliest: 6, drawn: 14, pieces: 6, drags: 5, options: 3, keys: 4 };

export const actionOf = (steps: Step[], invited = false): Action => ({ name: formatSteps(steps), steps, invited });
const each = (steps: Step[], invited = false): Action[] => steps.map((step) => actionOf([step], invited));

/** A link to the game's parent folder, or to another game beside it, leaves the game that was asked for. */
function leavesGame({ href }: Clickable, { url, canvases, motion }: Observation): boolean {
  if (!href) return false;
  const [here, there] = [url, href].map((address) => {
    const { pathname, hash } = new URL(address);
    return `${pathname.replace(/(\/index)?(\.html?)?\/?$/, '')}/${hash.replace(/^[#!/]+/, '')}`;
  }) as [string, string];
  const holdsGame = canvases.length > 0 || motion.loops.length > 0;
  return here.startsWith(there) || (holdsGame && !there.startsWith(here));
}

/** What must be done before a game can be seen or reached at all. */
function preparations(observation: Observation): Action[] {
  const { clickables, area, isFramed, focusInFrame } = observation;
  const field = clickables.find(({ takesText }) => takesText);
  // The last click takes the keys away from the field again.
  const naming = field && [
    clickOn(observation, field),
    { kind: 'type', text: 'Ann' } as const,
    clickAt(pointIn(observation, 0.02, 0.02)),
  ];
  return [
    ...(naming ? [actionOf(naming, true)] : []),
    ...each(isInView(observation, area) ? [] : [{ kind: 'click', at: 'canvas' }], true),
    ...each(isFramed && !focusInFrame ? [clickAt(pointIn(observation, 0.5, 0.5))] : [], true),
  ];
}

/** All that might lead on from a screen or act on it, the likeliest first. */
export function actionsOn(observation: Observation): Action[] {
  const { clickables, scrollsTo } = observation;
  const given = <T>(input: Parameters<typeof listensFor>[1], list: T[]): T[] =>
    listensFor(observation, input) ? list : [];
  const keys = (codes: string[], invited = false): Action[] =>
    given(
      'keys',
      each(
        codes.map((code) => keyStep(code)),
        invited,
      ),
    );
  const clicks = (sights: Sight[], invited = false): Action[] =>
    each(
      sights.map((sight) => clickOn(observation, sight)),
      invited,
    );
  const aimed = (actions: Action[]): Action[] => actions.map((action) => ({ ...action, aimed: true }));
  const meant = <S extends Sight>(sights: S[], purpose: Purpose): S[] =>
    sights.filter((sight) => purposeOf(sight) === purpose);

  const lines = linesOf(observation);
  const elements = clickables.filter((one) => !one.takesText && !one.options && !leavesGame(one, observation));
  const labelled = (purpose: Purpose): Action[] =>
    clicks(
      meant([...elements, ...given('presses', pressableThings(observation))], purpose)
        .sort((a, b) => areaOf(a) - areaOf(b))
        .slice(0, MOST.labelled),
      true,
    );
  const buttons = given('presses', drawnButtons(observation));
  const choices = clickables.flatMap(({ selector = '', options = [] }) =>
    options.slice(1, 1 + MOST.options).map((option): Step => ({ kind: 'select', at: selector, option })),
  );
  const drags = [areaDrags, pieceDrags, thingDrags, outlierDrags, thingFlicks].flatMap((drags) =>
    drags(observation).slice(0, MOST.drags),
  );

  const actions = [
    ...preparations(observation),
    ...keys(
      askedKeys(lines)
        .filter((code) => !SYSTEM_KEYS.test(code))
        .slice(0, MOST.keys),
      true,
    ),
    ...labelled('starts'),
    ...labelled('leads-on'),
    ...keys(['Enter', 'Space']),
    ...each(scrollsTo !== undefined && observation.drawn.length === 0 ? [{ kind: 'scroll', to: scrollsTo }] : []),
    ...each([clickAt(pointIn(observation, 0.5, 0.5))]),
    ...given('touch', each([{ kind: 'tap', at: pointIn(observation, 0.5, 0.5), durationMs: 80 }])),
    ...clicks(meant(elements, 'unknown').slice(0, MOST.elements)),
    ...each(choices),
    ...aimed(clicks(meant(buttons, 'unknown').slice(0, MOST.likeliest))),
    ...given('drags', each(areaDrags(observation).slice(0, 1))),
    ...given('presses', each(gridClicks(observation).slice(0, 2))),
    ...aimed(clicks(meant(buttons, 'unknown').slice(0, MOST.drawn))),
    ...keys([
      'KeyZ',
      'KeyX',
      ...namedKeys(lines)
        .filter((code) => !SYSTEM_KEYS.test(code))
        .slice(0, MOST.keys),
    ]),
    ...given('presses', aimed(clicks(piecesOf(observation).slice(0, MOST.pieces)))),
    ...given('drags', each(drags)),
    ...given(
      'presses',
      each(movingTargets(observation).slice(0, 3).map(clickAt)).map((action, order) => ({
        ...action,
        name: `click on moving thing ${order + 1}`,
      })),
    ),
    ...keys(['KeyN', 'Digit1', 'KeyS', 'ArrowRight', 'ArrowUp', 'ArrowLeft', 'ArrowDown']),
    ...given('keys', [actionOf([keyStep('ArrowDown'), { kind: 'wait', durationMs: 200 }, keyStep('Enter')])]),
    ...given('presses', each(gridClicks(observation))),
    ...each(scrollsTo === undefined ? [] : [{ kind: 'scroll', to: scrollsTo }]),
    ...given('keys', each([{ kind: 'hold', keys: ['ArrowUp', 'ArrowLeft'], durationMs: 300 }])),
    ...keys(['KeyC', 'KeyE', 'KeyF', 'KeyR', 'KeyP', 'Escape']),
    ...clicks([...meant(elements, 'leads-away'), ...meant(buttons, 'leads-away')].slice(0, MOST.labelled)),
    ...given('gamepad', each([{ kind: 'pad', buttons: ['A', 'Start'], durationMs: 80 }])),
  ];
  return actions.filter(({ name }, order) => order === actions.findIndex((other) => other.name === name));
}
