import type { FrameRun } from '../model/recordings/timed-play.ts';
import type { Track } from '../model/track.ts';
import { median, stepsOf } from './statistics.ts';

/** An entity that goes to and fro from frame to frame at a rate, and not at the reference rate. */
export interface Shake {
  look: string;
  rateHz: number;
  px: number;
}

const MIN_SHAKE = { px: 1, frames: 10, stretches: 2, worstPx: 3 };

/** The usual step of a track's longest run of frames in which each step undoes the last. */
function shakeOf(track: Track): number {
  const runs = [track.xs, track.ys].flatMap((values) => {
    const steps = stepsOf(values);
    const own: number[][] = [[]];
    for (const [at, step] of steps.entries()) {
      if (step * (steps[at - 1] ?? 0) < 0) own.at(-1)?.push(Math.abs(step));
      else own.push([]);
    }
    return own;
  });
  return Math.max(0, ...runs.filter(({ length }) => length >= MIN_SHAKE.frames).map(median));
}

const shakesOf = ({ motions }: FrameRun, look: string): number[] =>
  motions
    .map(({ tracks }) => Math.max(0, ...tracks.filter((track) => track.look === look).map(shakeOf)))
    .filter((px) => px >= MIN_SHAKE.px);

/** The worst shake. The first run is the reference. */
export function findShake([reference, ...others]: FrameRun[]): Shake | undefined {
  const shakes = others.flatMap((run) =>
    [...new Set(run.motions.flatMap(({ tracks }) => tracks.map(({ look }) => look)))].flatMap((look) => {
      const own = shakesOf(run, look);
      const isNew = reference && own.length >= MIN_SHAKE.stretches && shakesOf(reference, look).length === 0;
      const px = Math.max(...own);
      return isNew && px >= MIN_SHAKE.worstPx ? [{ look, rateHz: run.rateHz, px }] : [];
    }),
  );
  return shakes.sort((a, b) => b.px - a.px)[0];
}
