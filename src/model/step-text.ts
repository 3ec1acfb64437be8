import { messageOf } from './errors.ts';
import { type Step, VERBS, verbOf } from './step.ts';
import { refuse } from './step-syntax.ts';

export { parseDuration } from './step-syntax.ts';

/** A step ends at a semicolon or a line break outside double quotes. */
const STEP = /(?:"(?:[^"\\]|\\.)*"|[^;\n])+/g;

function parseStep(text: string): Step {
  const [word = ''] = text.split(/\s/, 1);
  const [, verb] = Object.entries(VERBS).find(([kind]) => kind === word.toLowerCase()) ?? [];
  const argument = text.slice(word.length).trim();
  try {
    if (!verb) refuse(`A step starts with one of ${Object.keys(VERBS).join(', ')}.`);
    if (!argument) refuse(`Something must follow, as in "${verb.example}".`);
    return verb.parse(argument);
  } catch (error) {
    return refuse(`Cannot read the step "${text}". ${messageOf(error)}`);
  }
}

export const parseSteps = (text: string): Step[] =>
  (text.match(STEP) ?? [])
    .map((step) => step.trim())
    .filter(Boolean)
    .map(parseStep);

/** The inverse of `parseSteps`. */
export const formatSteps = (steps: Step[]): string =>
  steps.map((step) => `${step.kind} ${verbOf(step).format(step)}`).join('; ');
