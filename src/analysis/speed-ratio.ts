import type { Point } from '../model/step.ts';
import type { Segment } from './segments.ts';
import { median, sum } from './statistics.ts';

/** The k for which `other(t) ≈ baseline(k·t + offset)` along the part of the way that both went. */
export interface SpeedRatio {
  ratio: number;
  /** How far the ratio may be off, as a share, because entities move in whole frames and steps. */
  error: number;
  /** Of the reference run, over which it was measured. */
  durationMs: number;
  lengthPx: number;
}

type Path = Pick<Segment, 'timesMs' | 'xs' | 'ys'>;

/** A place that the reference run passed, and its heading there. */
interface Mark {
  x: number;
  y: number;
  dx: number;
  dy: number;
  timeMs: number;
  alongPx: number;
}

const MARK_EVERY_MS = 50;
const MARK_EVERY_PX = 3;
const MAX_MARKS = 48;
/** A fixed step shows up to one 60 Hz frame late, at either end of a measurement. */
const GRAIN_MS = 22;
/** No display makes an entity this many times as fast or as slow: such a match is of two different entities. */
const MAX_RATIO = 8;
const MAX_MISSES = 2;

/** Marks lie in the middle of steps, so that an entity which hops from cell to cell passes each at a definite time. */
function marksOf({ timesMs, xs, ys }: Path): Mark[] {
  const everyMs = Math.max(MARK_EVERY_MS, ((timesMs.at(-1) as number) - (timesMs[0] as number)) / MAX_MARKS);
  const marks: Mark[] = [];
  let alongPx = 0;
  for (let at = 1; at < timesMs.length; at++) {
    const [dx, dy] = [(xs[at] as number) - (xs[at - 1] as number), (ys[at] as number) - (ys[at - 1] as number)];
    const [x, y] = [(xs[at] as number) - dx / 2, (ys[at] as number) - dy / 2];
    const timeMs = midTime(timesMs, at, 0.5);
    const last = marks.at(-1);
    alongPx += Math.hypot(dx, dy);
    if (dx === 0 && dy === 0) continue;
    if (!last || (timeMs - last.timeMs >= everyMs && Math.hypot(x - last.x, y - last.y) >= MARK_EVERY_PX))
      marks.push({ x, y, dx, dy, timeMs, alongPx });
  }
  return marks;
}

/** A step after a long silence happened at its end, not slowly all the while. */
function midTime(timesMs: number[], at: number, share: number): number {
  const toMs = timesMs[at] as number;
  return toMs - Math.min(toMs - (timesMs[at - 1] as number), 2 * GRAIN_MS) * (1 - share);
}

/** When the other path passed each mark, in order, for as long as it went the same way. */
function passages(marks: Mark[], { timesMs, xs, ys }: Path, shift: Point): { mark: Mark; timeMs: number }[] {
  const passed: { mark: Mark; timeMs: number }[] = [];
  let [from, misses] = [1, 0];
  for (const mark of marks) {
    const last = passed.at(-1);
    const reachPx =
      2 * (mark.alongPx - (last?.mark.alongPx ?? 0)) + 2 * Math.hypot(mark.dx, mark.dy) + (last ? 12 : 40);
    const tolerancePx = 2.5 + 0.04 * Math.min(mark.alongPx, 300);
    // What leaps over a mark has not passed it.
    const leapPx = 6 + MAX_RATIO * Math.hypot(mark.dx, mark.dy);
    let best: { offPx: number; at: number; timeMs: number } | undefined;
    for (let at = from, wentPx = 0; at < timesMs.length && wentPx < reachPx; at++) {
      const [dx, dy] = [(xs[at] as number) - (xs[at - 1] as number), (ys[at] as number) - (ys[at - 1] as number)];
      const squared = dx * dx + dy * dy;
      wentPx += Math.sqrt(squared);
      if (squared === 0 || dx * mark.dx + dy * mark.dy < 0 || squared > leapPx * leapPx) continue;
      const [toX, toY] = [mark.x + shift.x - (xs[at - 1] as number), mark.y + shift.y - (ys[at - 1] as number)];
      const share = Math.min(1, Math.max(0, (toX * dx + toY * dy) / squared));
      const offPx = Math.hypot(toX - share * dx, toY - share * dy);
      const isEnd = (share === 0 && at === 1) || (share === 1 && at === timesMs.length - 1);
      if (!isEnd && offPx < (best ? best.offPx - 0.01 : tolerancePx))
        best = { offPx, at, timeMs: midTime(timesMs, at, share) };
      else if (best && offPx > best.offPx + tolerancePx) break;
    }
    if (best && best.timeMs > (last?.timeMs ?? -1)) {
      passed.push({ mark, timeMs: best.timeMs });
      [from, misses] = [best.at, 0];
    } else if (last && ++misses > MAX_MISSES) break;
  }
  return passed;
}

function slopeOf(passed: { mark: Mark; timeMs: number }[]): SpeedRatio | undefined {
  const gaps = passed.slice(1).map(({ mark, timeMs }, at) => {
    const before = passed[at] as (typeof passed)[number];
    return {
      baselineMs: mark.timeMs - before.mark.timeMs,
      otherMs: timeMs - before.timeMs,
      px: mark.alongPx - before.mark.alongPx,
    };
  });
  if (gaps.length < 2) return undefined;
  // A wait for a key or a timer is no part of the motion, and cuts the way into stretches.
  const usualMs = median(gaps.map(({ baselineMs }) => baselineMs));
  const usualRatio = median(gaps.map(({ baselineMs, otherMs }) => baselineMs / otherMs));
  const stretches: (typeof gaps)[] = [[]];
  for (const gap of gaps) {
    const isOdd =
      gap.baselineMs > 4 * usualMs || Math.abs(Math.log(gap.baselineMs / gap.otherMs / usualRatio)) > Math.LN2;
    if (isOdd) stretches.push([]);
    else stretches.at(-1)?.push(gap);
  }
  const kept = stretches.flat();
  if (kept.length < Math.max(2, gaps.length / 2) || Math.abs(Math.log(usualRatio)) > Math.log(MAX_RATIO))
    return undefined;
  // The median slope over spans of half a stretch is deaf to what an engine does just after the rate changes.
  const slopes = stretches.flatMap((stretch) => {
    const span = Math.ceil(stretch.length / 2);
    return stretch.slice(span - 1).map((_, at) => {
      const part = stretch.slice(at, at + span);
      return sum(part.map(({ baselineMs }) => baselineMs)) / sum(part.map(({ otherMs }) => otherMs));
    });
  });
  const longestMs = Math.max(...stretches.map((stretch) => sum(stretch.map(({ baselineMs }) => baselineMs))));
  const durationMs = sum(kept.map(({ baselineMs }) => baselineMs));
  return {
    ratio: median(slopes),
    error: GRAIN_MS / Math.sqrt(longestMs * durationMs),
    durationMs,
    lengthPx: sum(kept.map(({ px }) => px)),
  };
}

const marked = new WeakMap<Path, Mark[]>();

/** Times two runs over the same way, which in the other may be shifted. */
export function speedRatioOf(baseline: Path, other: Path, shift: Point = { x: 0, y: 0 }): SpeedRatio | undefined {
  const marks = marked.get(baseline) ?? marksOf(baseline);
  marked.set(baseline, marks);
  return slopeOf(passages(marks, other, shift));
}
