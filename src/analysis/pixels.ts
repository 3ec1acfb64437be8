import pixelmatch from 'pixelmatch';
import { PNG } from 'pngjs';

const decode = (dataUrl: string): PNG => PNG.sync.read(Buffer.from(dataUrl.slice(dataUrl.indexOf(',') + 1), 'base64'));

/** The share of pixels that differ between two PNG data URLs of one size. */
export function differenceOf(first: string, second: string): number {
  if (first === second) return 0;
  const [a, b] = [decode(first), decode(second)];
  return (
    pixelmatch(a.data, b.data, undefined, a.width, a.height, { threshold: 0.05, includeAA: true }) /
    (a.width * a.height)
  );
}
