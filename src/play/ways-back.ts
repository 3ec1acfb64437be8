import { keyStep, type Step, selectorOf } from '../model/step.ts';
import { type Action, actionOf, actionsOn } from './actions.ts';
import { type Observation, pointIn } from './observe.ts';
import { clickAt } from './targets.ts';

export const UNPAUSE_KEYS = ['Space', 'Enter', 'Escape', 'KeyP'];
const USUAL_KEYS = ['Enter', 'Space', 'KeyR'];

/** A button that is there during play, such as Back, is no part of a pause or a game-over screen. */
const newActionsOn = (observation: Observation, inPlay: Set<string>): Action[] =>
  actionsOn(observation).filter(({ steps }) => !inPlay.has(`button ${selectorOf(steps[0])}`));

/** The likeliest first. `inPlay` holds the features that play has shown. */
export const waysToUnpause = (observation: Observation, inPlay: Set<string>): Step[][] => [
  [clickAt(pointIn(observation, 0.5, 0.5))],
  ...UNPAUSE_KEYS.map((key) => [keyStep(key)]),
  ...newActionsOn(observation, inPlay).flatMap(({ invited, steps }) => (invited ? [steps] : [])),
];

/** The likeliest first. What started the game often starts it again. */
export function waysToRestart(observation: Observation, inPlay: Set<string>, start: Step[]): Action[] {
  const actions = newActionsOn(observation, inPlay);
  const usual = [...USUAL_KEYS.map((key) => keyStep(key)), ...start.filter(({ kind }) => kind !== 'wait').slice(-1)];
  return [...actions.filter(({ invited }) => invited), ...usual.map((step) => actionOf([step])), ...actions];
}
