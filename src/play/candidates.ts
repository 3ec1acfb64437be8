import { DRAG_MS, LOOK_MS } from '../model/devices/mouse.ts';
import { SWIPE_MS } from '../model/devices/touch.ts';
import type { Point, Step } from '../model/step.ts';
import { actionsOn } from './actions.ts';
import { namedKeys, purposeOf } from './hints.ts';
import { listensFor, type Observation, pointAt, pointIn } from './observe.ts';
import { linesOf } from './screens.ts';
import {
  areaDrags,
  clickAt,
  clickOn,
  drawnButtons,
  movingDrags,
  movingTargets,
  pieceDrags,
  piecesOf,
  thingDrags,
  thingFlicks,
} from './targets.ts';

/** An input that may be a control. */
export interface Candidate {
  /** What to do at its nth use, as the screen then is. */
  stepAt(use: number, observation: Observation): Step | undefined;
  /** How many uses may show nothing, since they may be made in the wrong place. */
  misses: number;
  /** Keys that are pressed together, and one by one only if that shows something. */
  keys?: string[];
  /** A finger's or a gamepad's input, which counts beside the same with keys or mouse. */
  device: 'keyboard' | 'mouse' | 'touch' | 'gamepad';
}

export const HOLD_MS = 200;
export const DIRECTION_KEYS = ['ArrowRight', 'ArrowLeft', 'KeyD', 'KeyA', 'ArrowUp', 'ArrowDown', 'KeyW', 'KeyS'];
/** No game uses these, so the code that they run is the code that any key runs. */
export const UNUSED_KEYS = ['F9', 'NumpadDecimal'];
/** By custom these restart or leave a round, which can look like any other effect. */
export const RESTART_KEYS = ['KeyR', 'KeyN', 'Enter'];
const letters = (text: string): string[] => [...text].map((letter) => `Key${letter}`);
const KEY_GROUPS = [
  ...[['Space'], letters('Z'), letters('X'), letters('CVBFGH'), letters('JKLIO'), letters('QETYU')],
  ...[
    ['ShiftLeft', 'ControlLeft'],
    ['Digit1', 'Digit2', 'Digit3', 'Comma', 'Period', 'Slash'],
  ],
];
/** These come last and alone, since they may end play. */
const RISKY_KEYS = ['KeyP', ...RESTART_KEYS];

export const keyCandidate = (keys: string[], misses = 0): Candidate => ({
  stepAt: () => ({ kind: 'hold', keys, durationMs: HOLD_MS }),
  misses,
  keys,
  device: 'keyboard',
});

export function keyCandidates(observation: Observation): { usual: Candidate[]; risky: Candidate[] } {
  if (!listensFor(observation, 'keys')) return { usual: [], risky: [] };
  const grouped = KEY_GROUPS.flat();
  const named = namedKeys(linesOf(observation)).filter((key) => grouped.includes(key));
  const groups = [...DIRECTION_KEYS, ...named]
    .map((key) => [key])
    .concat(KEY_GROUPS.map((keys) => keys.filter((key) => !named.includes(key))));
  return {
    usual: groups.filter(({ length }) => length > 0).map((keys) => keyCandidate(keys, Number(keys.length === 1))),
    risky: RISKY_KEYS.map((key) => keyCandidate([key])),
  };
}

/** Inputs made with a pointer, a finger or a gamepad. Those that aim at things are for a game in which nothing is steered. */
export function otherCandidates(observation: Observation, aims: boolean, known: Step[]): Candidate[] {
  const inTurn = (
    device: Candidate['device'],
    misses: number,
    stepsOn: (observation: Observation) => Step[],
  ): Candidate => ({
    device,
    misses,
    stepAt(use, now) {
      const steps = stepsOn(now);
      return steps[use % steps.length];
    },
  });
  const fixed = (device: Candidate['device'], steps: Step[], misses = steps.length - 1): Candidate =>
    inTurn(device, misses, () => steps);
  const given = (input: Parameters<typeof listensFor>[1], candidates: Candidate[]): Candidate[] =>
    listensFor(observation, input) ? candidates : [];
  const [left, centre, right] = [0.2, 0.5, 0.8].map((across) =>
    pointIn(observation, across, across === 0.5 ? 0.5 : 0.7),
  ) as [Point, Point, Point];
  const sides = [right, left];
  const allowed = new Set(actionsOn(observation).map(({ steps: [step] }) => step && 'at' in step && step.at));
  const buttons = observation.clickables.filter(
    (one) => one.selector && allowed.has(one.selector) && !one.href && purposeOf(one) === 'unknown',
  );
  const swipes = areaDrags(observation).map((drag): Step => ({ ...drag, kind: 'swipe', durationMs: SWIPE_MS }));
  const pad = (...buttons: string[]): Step => ({ kind: 'pad', buttons, durationMs: HOLD_MS });

  return [
    ...(known.length > 0 ? [fixed('mouse', known)] : []),
    ...given('presses', [
      fixed('mouse', [{ kind: 'click', at: centre, durationMs: HOLD_MS }]),
      ...(aims
        ? [
            fixed('mouse', sides.map(clickAt)),
            inTurn('mouse', 8, (now) => piecesOf(now).map((piece) => clickOn(now, piece))),
            inTurn('mouse', 6, (now) => movingTargets(now).slice(0, 2).map(clickAt)),
            inTurn('mouse', 6, (now) =>
              drawnButtons(now)
                .slice(0, 6)
                .map((thing) => clickOn(now, thing)),
            ),
          ]
        : []),
    ]),
    ...(aims ? buttons.slice(0, 4).map((button) => fixed('mouse', [clickOn(observation, button)])) : []),
    ...given('drags', [
      fixed('mouse', areaDrags(observation).slice(0, 2)),
      ...(aims
        ? [
            inTurn('mouse', 6, pieceDrags),
            inTurn('mouse', 6, thingDrags),
            inTurn('mouse', 3, thingFlicks),
            inTurn('mouse', 3, (now) => movingDrags(now).slice(0, 1)),
          ]
        : []),
    ]),
    ...(observation.locksPointer
      ? [fixed('mouse', [{ kind: 'look', by: { x: 150, y: 0 }, durationMs: LOOK_MS }], 1)]
      : []),
    ...given('presses', [fixed('mouse', [{ kind: 'right-click', at: centre }])]),
    ...given('wheel', [
      fixed(
        'mouse',
        [120, -120].map((y) => ({ kind: 'wheel', by: { x: 0, y } })),
      ),
    ]),
    ...given('touch', [
      fixed(
        'touch',
        sides.map((at) => ({ kind: 'tap', at, durationMs: DRAG_MS })),
      ),
      fixed('touch', swipes.slice(0, 2)),
      ...(aims
        ? [
            inTurn('touch', 6, (now) =>
              drawnButtons(now)
                .slice(0, 6)
                .map((thing) => ({ kind: 'tap', at: pointAt(now, thing), durationMs: HOLD_MS })),
            ),
          ]
        : []),
    ]),
    ...given('gamepad', [
      fixed('gamepad', [pad('StickRight', 'Right'), pad('StickLeft', 'Left')]),
      fixed('gamepad', [pad('A')]),
    ]),
  ];
}
