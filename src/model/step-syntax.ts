import { AuditError } from './errors.ts';
import type { Place, Point } from './place.ts';

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000 };
const NUMBER = String.raw`(?:\d+\.?\d*|\.\d+)(?:e-\d+)?`;
const TIME = String.raw`(${NUMBER})\s*(ms|s|min|m|h)?`;
const DURATION = new RegExp(`^${TIME}$`);
const ENDS_IN_TIME = new RegExp(String.raw`^(.*[^,+\s])\s+(${TIME})$`, 'i');
const PAIR = new RegExp(String.raw`^(-?${NUMBER})\s*[,\s]\s*(-?${NUMBER})$`);

export function refuse(message: string): never {
  throw new AuditError('usage', message);
}

/** Milliseconds from `1500`, `1500ms`, `1.5s`, `2m` or `1h`. */
export function parseDuration(text: string): number {
  const [, amount, unit = 'ms'] =
    DURATION.exec(text.trim().toLowerCase()) ?? refuse(`"${text}" is not a time. Write it as 1500, 1.5s or 2m.`);
  // Rounding to microseconds keeps 1.1s from becoming 1100.0000000000002.
  return Math.round(Number(amount) * (UNIT_MS[unit] ?? 1) * 1000) / 1000;
}

export function parsePair(text: string): Point | undefined {
  const match = PAIR.exec(text);
  return match ? { x: Number(match[1]), y: Number(match[2]) } : undefined;
}

export function parsePoint(text: string): Point | undefined {
  const point = parsePair(text);
  if (!point || Object.values(point).every((fraction) => fraction >= 0 && fraction <= 1)) return point;
  return refuse('Positions are fractions of the viewport from 0 to 1, such as 0.5,0.62.');
}

export function parsePlace(text: string): Place {
  if (!/^[\d.,\s-]+$/.test(text) && !PAIR.test(text)) return text;
  return parsePoint(text) ?? refuse('Give a selector, or two fractions: 0.5,0.62.');
}

/** Takes a time off the end of a step's text, where there is one. */
export function splitTime(text: string, usualMs: number): [rest: string, durationMs: number] {
  const [, rest, time] = (!PAIR.test(text) && ENDS_IN_TIME.exec(text)) || [];
  return rest && time && !/(^|\sto\s+)[\d.]+$/.test(rest) ? [rest, parseDuration(time)] : [text, usualMs];
}

/** A line from one place to another, in a time. */
export interface Line {
  at: Place;
  to: Place;
  durationMs: number;
}

export function parseLine(text: string, usualMs: number): Line {
  const [places, durationMs] = splitTime(text, usualMs);
  const [, at = '', to = ''] = /^(.+?)\s+to\s+(.+)$/.exec(places) ?? refuse('Give two places: 0.2,0.5 to 0.8,0.5.');
  return { at: parsePlace(at), to: parsePlace(to), durationMs };
}

export const parseText = (text: string): string => (/^".*"$/.test(text) ? JSON.parse(text) : text);

export const formatPlace = (at: Place): string =>
  typeof at === 'string' ? at : [at.x, at.y].map((fraction) => Number(fraction.toFixed(4))).join(',');

export const withTime = (text: string, durationMs: number, usualMs: number): string =>
  durationMs === usualMs ? text : `${text} ${durationMs}`;

export const formatLine = ({ at, to, durationMs }: Line, usualMs: number): string =>
  withTime(`${formatPlace(at)} to ${formatPlace(to)}`, durationMs, usualMs);
