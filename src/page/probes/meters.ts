import { writingOn } from './tracking/looks.ts';

const LARGEST_PX = { width: 200, height: 120 };
const UNITS = /^(fps|ms|mb)$/i;

function isSmall(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width <= LARGEST_PX.width && height <= LARGEST_PX.height;
}

/**
 * Whether an element is a part of a frame rate meter: a small panel that says "fps" and has no other words. Its graph moves
 * in each frame, and a click switches it, but it is no part of the game.
 */
export function isInMeter(element: Element): boolean {
  if (!isSmall(element)) return false;
  let panel = element;
  while (panel.parentElement && isSmall(panel.parentElement)) panel = panel.parentElement;
  const texts = [panel.textContent, ...[panel, ...panel.querySelectorAll('canvas')].map(writingOn)];
  const words: string[] = texts.join(' ').match(/\p{L}+/gu) ?? [];
  return words.some((word) => word.toLowerCase() === 'fps') && words.every((word) => UNITS.test(word));
}
