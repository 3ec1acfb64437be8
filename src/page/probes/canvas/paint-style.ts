import { lookId } from '../tracking/looks.ts';

/** A fill or stroke style, as looks. */
export interface PaintStyle {
  box: number;
  circle: number;
  shape: number;
  opacity: number;
}

const MAX_STYLES = 2000;
const MAX_COLOUR_LENGTH = 26;
const styles = new Map<unknown, PaintStyle>();

function plain(colour: string): string {
  if (colour[3] !== 'a') return 'mixed colour';
  const comma = colour.lastIndexOf(',');
  return `${comma < MAX_COLOUR_LENGTH ? colour.slice(0, comma) : 'rgba(…,…,…'},${Number.parseFloat(colour.slice(comma + 1)) < 0.9 ? 0 : 1})`;
}

export function paintStyleOf(given: unknown): PaintStyle {
  // A colour that is worked out to many digits is another in each frame.
  const key = typeof given !== 'string' ? 'gradient' : given.length > MAX_COLOUR_LENGTH ? plain(given) : given;
  let style = styles.get(key);
  if (!style) {
    // A fading entity keeps its look.
    const [, colour = key, alpha = '1'] = /^((?:rgb|hsl)a?\([^,]+,[^,]+,[^,]+),([^,]+)\)$/.exec(key) ?? [];
    const name = colour === key ? key : `${colour.replace('a(', '(')})`;
    style = {
      box: lookId(`${name} box`),
      circle: lookId(`${name} circle`),
      shape: lookId(`${name} shape`),
      opacity: Number.parseFloat(alpha) || 0,
    };
    if (styles.size >= MAX_STYLES) styles.clear();
    styles.set(key, style);
  }
  return style;
}
