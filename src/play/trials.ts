import { isHopping } from '../analysis/path.ts';
import { findFollower, findSlung, findSteered, findTapped, type Push, type Response } from '../analysis/response.ts';
import type { Control, Input } from '../model/recordings/gameplay.ts';
import { keyStep, type Point, type Step, TAP_MS, waitStep } from '../model/step.ts';
import { formatSteps } from '../model/step-text.ts';
import type { Motion } from '../model/track.ts';
import { listensFor, type Observation, pointIn } from './observe.ts';

/** A few inputs, and the way to tell from what was drawn whether they steer anything. */
export interface Trial {
  name: string;
  steps: Step[];
  /** The one input that it repeats, if it is a tap. */
  tap?: Step;
  /** `beganMs` holds when each step began, and then when the last ended. */
  read(motion: Motion, beganMs: number[], strict?: boolean): { control: Control; sure: boolean } | undefined;
}

export const RIGHT = { keys: ['ArrowRight', 'KeyD'], x: 1, y: 0 };
export const LEFT = { keys: ['ArrowLeft', 'KeyA'], x: -1, y: 0 };
export const UP = { keys: ['ArrowUp', 'KeyW'], x: 0, y: -1 };
export const DOWN = { keys: ['ArrowDown', 'KeyS'], x: 0, y: 1 };
/** Close enough for a flappy bird, with one gap long enough for a jump to end. */
const TAP_GAPS_MS = [400, 470, 760, 380];
export const CALM_MS = 400;
const FLIGHT_MS = 500;

const withControl = (response: Response | undefined, input: Input): ReturnType<Trial['read']> =>
  response && {
    control: { ...input, look: response.track.look, otherLooks: response.track.otherLooks },
    sure: response.sure,
  };

function steeringTrial(name: string, ways: (typeof RIGHT)[], durationsMs: number[]): Trial {
  return {
    name,
    steps: [
      waitStep(CALM_MS),
      ...ways.map(({ keys }, at): Step => ({ kind: 'hold', keys, durationMs: durationsMs[at] as number })),
    ],
    read(motion, beganMs, strict) {
      const pushesFrom = (first: number): Push[] =>
        ways
          .map(({ x, y }, at) => ({
            x,
            y,
            fromMs: beganMs[first + at] as number,
            toMs: beganMs[first + at + 1] as number,
          }))
          .filter(({ toMs }) => toMs !== undefined);
      const pressed = findSteered(motion, pushesFrom(1), strict);
      // A player who hops when the key comes up does so as the next hold begins.
      const released = pressed?.sure ? undefined : findSteered(motion, pushesFrom(2), true);
      const steered = released && isHopping(released.track) && (released.sure || !pressed) ? released : pressed;
      const [one, other] = steered?.axis === 'y' ? [UP, DOWN] : [RIGHT, LEFT];
      return withControl(steered, { kind: 'hold', keys: one.keys, opposite: other.keys });
    },
  };
}

// The holds are uneven, so that nothing that swings keeps time with them, and they leave a menu's marker where it was.
export const QUICK_STEERING = steeringTrial(
  'arrows',
  [RIGHT, LEFT, RIGHT, LEFT, DOWN, RIGHT, UP, LEFT, DOWN, UP],
  [300, 380, 260, 240, 320, 280, 250, 340, 260, 300],
);
/** For a snake, which cannot turn back, and for a car, which is slow to answer and steers only while it drives. */
const PATIENT_STEERING = [
  steeringTrial(
    'arrows in a circle',
    [UP, RIGHT, DOWN, LEFT, UP, RIGHT, DOWN, LEFT],
    [640, 700, 620, 680, 660, 610, 690, 630],
  ),
  steeringTrial(
    'long holds with Up',
    [RIGHT, LEFT, RIGHT, LEFT, RIGHT].map((way) => ({ ...way, keys: [...way.keys, ...UP.keys] })),
    [900, 1300, 1100, 800, 700],
  ),
];

export function tapTrial(step: Step): Trial {
  // The pointer is there before the first click, so that every click begins with its press.
  const opening: Step[] = [
    ...(step.kind === 'click' && typeof step.at !== 'string' ? [{ kind: 'move', at: step.at } as const] : []),
    waitStep(CALM_MS),
  ];
  return {
    name: formatSteps([step]),
    tap: step,
    steps: [...opening, ...TAP_GAPS_MS.flatMap((gapMs) => [step, waitStep(gapMs)])],
    read(motion, beganMs, strict) {
      const tapsMs = TAP_GAPS_MS.map((_, at) => beganMs[opening.length + 2 * at] as number);
      // Some games act when the button goes down, and some when it comes up.
      const answers = [0, TAP_MS].map((lagMs) =>
        findTapped(
          motion,
          tapsMs.map((tapMs) => tapMs + lagMs),
          strict,
        ),
      );
      return withControl(answers.find((answer) => answer?.sure) ?? answers.find(Boolean), { kind: 'tap', step });
    },
  };
}

/** For a sling, a putter or a cue. */
export const slingTrial = (drag: Step): Trial => ({
  name: formatSteps([drag]),
  steps: [waitStep(CALM_MS), drag, waitStep(FLIGHT_MS)],
  read: (motion, [, , releasedMs = 0]) =>
    withControl(findSlung(motion, drag, releasedMs), { kind: 'gesture', steps: [drag] }),
});

export function pointerTrial(observation: Observation): Trial {
  const { viewport } = observation;
  const places = [
    [0.5, 0.5],
    [0.72, 0.3],
    [0.3, 0.68],
    [0.66, 0.34],
    [0.28, 0.7],
    [0.5, 0.5],
  ] as const;
  const points = places.map(([across, down]) => pointIn(observation, across, down));
  return {
    name: 'pointer',
    steps: points.flatMap((at, order): Step[] => [{ kind: 'move', at }, waitStep(order % 2 === 0 ? 330 : 260)]),
    read(motion, beganMs, strict) {
      const pushes = points.map(
        ({ x, y }, at): Push => ({
          x: x * viewport.width,
          y: y * viewport.height,
          fromMs: beganMs[2 * at] as number,
          toMs: beganMs[2 * at + 2] as number,
        }),
      );
      return withControl(findFollower(motion, pushes, strict), {
        kind: 'pointer',
        from: points[2] as Point,
        to: points[1] as Point,
      });
    },
  };
}

/** The trials worth making on a screen: `patient` where the quick ones found nothing. */
export function trialsOn(observation: Observation, depth: 'quick' | 'patient'): Trial[] {
  const hearsKeys = listensFor(observation, 'keys');
  if (depth === 'patient') return hearsKeys ? [...PATIENT_STEERING] : [];
  return [
    ...(hearsKeys ? [QUICK_STEERING, tapTrial(keyStep('Space'))] : []),
    ...(listensFor(observation, 'moves') ? [pointerTrial(observation)] : []),
    ...(listensFor(observation, 'presses') ? [tapTrial({ kind: 'click', at: pointIn(observation, 0.5, 0.5) })] : []),
  ];
}

/** The trial that shows whether a control still steers, whatever the player looks like by now. */
export function trialOf(control: Control, observation: Observation): Trial | undefined {
  if (control.kind === 'hold') return QUICK_STEERING;
  if (control.kind === 'pointer') return pointerTrial(observation);
  return control.kind === 'tap' ? tapTrial(control.step) : undefined;
}
