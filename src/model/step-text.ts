import { AuditError, messageOf } from './errors.ts';
import { findKeyCode } from './keys.ts';
import type { Point, Step } from './step.ts';

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000 };
const NUMBER = String.raw`(?:\d+\.?\d*|\.\d+)(?:e-\d+)?`;
const DURATION = new RegExp(String.raw`^(${NUMBER})\s*(ms|s|min|m|h)?$`);
const POINT = new RegExp(String.raw`^(-?${NUMBER})\s*[,\s]\s*(-?${NUMBER})$`);
/** A step ends at a semicolon or a line break outside double quotes. */
const STEP = /(?:"(?:[^"\\]|\\.)*"|[^;\n])+/g;

function refuse(message: string): never {
  throw new AuditError('usage', message);
}

/** Milliseconds from `1500`, `1500ms`, `1.5s`, `2m` or `1h`. */
export function parseDuration(text: string): number {
  const [, amount, unit = 'ms'] =
    DURATION.exec(text.trim().toLowerCase()) ?? refuse(`"${text}" is not a time. Write it as 1500, 1.5s or 2m.`);
  // Rounding to microseconds keeps 1.1s from becoming 1100.0000000000002.
  return Math.round(Number(amount) * (UNIT_MS[unit] ?? 1) * 1000) / 1000;
}

function parseKeys(text: string): string[] {
  const names = text === '+' ? [text] : text.split('+').map((name) => name.trim());
  return names.map(
    (name) => findKeyCode(name) ?? refuse(`"${name}" is not a key. Use a character or a code: n, Space, ArrowUp.`),
  );
}

function parsePoint(text: string): Point | undefined {
  const match = POINT.exec(text);
  if (!match) return undefined;
  const point = { x: Number(match[1]), y: Number(match[2]) };
  if (Object.values(point).every((fraction) => fraction >= 0 && fraction <= 1)) return point;
  return refuse('Positions are fractions of the viewport from 0 to 1, such as 0.5,0.62.');
}

function parseClick(text: string): Step {
  if (/^[\d.,\s-]+$/.test(text) && !POINT.test(text)) refuse('Give a selector, or two fractions: click 0.5,0.62.');
  return { kind: 'click', at: parsePoint(text) ?? text };
}

function parseHold(text: string): Step {
  const [, keys = '', duration = ''] =
    /^(.+?)(?<![+\s])\s+(\.?\d.*)$/.exec(text) ??
    /^(\+)\s+(\.?\d.*)$/.exec(text) ??
    refuse('Give the keys, then a time: hold ArrowUp+ArrowLeft 300.');
  return { kind: 'hold', keys: parseKeys(keys), durationMs: parseDuration(duration) };
}

const VERBS: Record<Step['kind'], { example: string; parse(text: string): Step }> = {
  key: { example: 'key Space', parse: (text) => ({ kind: 'key', keys: parseKeys(text) }) },
  hold: { example: 'hold ArrowUp 300', parse: parseHold },
  click: { example: 'click #play', parse: parseClick },
  move: {
    example: 'move 0.2,0.5',
    parse: (text) => ({ kind: 'move', at: parsePoint(text) ?? refuse('Give a position: move 0.2,0.5.') }),
  },
  type: {
    example: 'type Ann',
    parse: (text) => ({ kind: 'type', text: /^".*"$/.test(text) ? JSON.parse(text) : text }),
  },
  wait: { example: 'wait 1500', parse: (text) => ({ kind: 'wait', durationMs: parseDuration(text) }) },
};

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

const formatPlace = (at: Point | string): string =>
  typeof at === 'string' ? at : [at.x, at.y].map((fraction) => Number(fraction.toFixed(4))).join(',');

function formatArgument(step: Step): string {
  switch (step.kind) {
    case 'key':
      return step.keys.join('+');
    case 'hold':
      return `${step.keys.join('+')} ${step.durationMs}`;
    case 'click':
    case 'move':
      return formatPlace(step.at);
    case 'type':
      return /^$|^\s|\s$|[;"\n]/.test(step.text) ? JSON.stringify(step.text) : step.text;
    case 'wait':
      return String(step.durationMs);
  }
}

/** The inverse of `parseSteps`. */
export const formatSteps = (steps: Step[]): string =>
  steps.map((step) => `${step.kind} ${formatArgument(step)}`).join('; ');
