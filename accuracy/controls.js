const GESTURE_OF_VERB = new Map([
  ['click', 'click'],
  ['tap', 'click'],
  ['right-click', 'right-click'],
  ['move', 'move'],
  ['drag', 'drag'],
  ['swipe', 'drag'],
  ['look', 'look'],
  ['wheel', 'wheel'],
]);

/** The inputs that a label may name besides key codes. */
export const GESTURES = [...new Set(GESTURE_OF_VERB.values())];

function inputsOf(step) {
  const [verb, argument = ''] = step.split(/\s+/);
  return verb === 'key' || verb === 'hold' ? argument.split('+') : (GESTURE_OF_VERB.get(verb) ?? []);
}

/** The actions, each a list of alternative inputs, that none of the exercised steps performs. */
export function missingActions(actions, exercised) {
  const found = new Set(exercised.flatMap(inputsOf));
  return actions.filter((alternatives) => !alternatives.some((input) => found.has(input)));
}
