import { lookId } from './looks.ts';

/** A fill or stroke style, as looks. */
export interface Ink {
  box: number;
  circle: number;
  shape: number;
  opacity: number;
}

const MAX_INKS = 2000;
const MAX_COLOUR_LENGTH = 26;
const inks = new Map<unknown, Ink>();

function plain(colour: string): string {
  if (colour[3] !== 'a') return 'mixed colour';
  const comma = colour.lastIndexOf(',');
  return `${comma < MAX_COLOUR_LENGTH ? colour.slice(0, comma) : 'rgba(…,…,…'},${Number.parseFloat(colour.slice(comma + 1)) < 0.9 ? 0 : 1})`;
}

export function inkOf(style: unknown): Ink {
  // A colour that is worked out to many digits is another in each frame.
  const key = typeof style !== 'string' ? 'gradient' : style.length > MAX_COLOUR_LENGTH ? plain(style) : style;
  let ink = inks.get(key);
  if (!ink) {
    // A fading thing keeps its look.
    const [, colour = key, alpha = '1'] = /^((?:rgb|hsl)a?\([^,]+,[^,]+,[^,]+),([^,]+)\)$/.exec(key) ?? [];
    const name = colour === key ? key : `${colour.replace('a(', '(')})`;
    ink = {
      box: lookId(`${name} box`),
      circle: lookId(`${name} circle`),
      shape: lookId(`${name} shape`),
      opacity: Number.parseFloat(alpha) || 0,
    };
    if (inks.size >= MAX_INKS) inks.clear();
    inks.set(key, ink);
  }
  return ink;
}
