import type { Phase, Rates, Round, Run } from '../../model/recordings/format-1.ts';
import type { Track } from '../../model/track.ts';
import { isAlike, REPEAT_SHARE } from './drifts.ts';

export interface Jump {
  heightPx: number;
  airtimeMs: number;
}

/** A jump that goes to another height at another rate. */
export interface ApexShift {
  look: string;
  phase: number;
  /** By rate, the reference run's included. */
  jumps: Map<number, Jump>;
  worstHz: number;
  ratio: number;
}

const MIN_HEIGHT_PX = 16;
/** A jump begins this soon after its key goes down, from rest. */
const TAKE_OFF_MS = 150;
const GRAIN_PX = 1;

function jumpOf({ timesMs, ys }: Track): Jump | undefined {
  const [groundY, startMs] = [ys[0] as number, timesMs[0] as number];
  // In a scrolling game it is the ground that goes down.
  const way = Math.sign((ys.find((y) => y !== groundY) ?? groundY) - groundY);
  const heights = ys.map((y) => way * (y - groundY));
  const falling = heights.findIndex((height, at) => height < (heights[at - 1] ?? 0) - 0.01);
  if (startMs > TAKE_OFF_MS || falling < 0 || (heights[falling - 1] as number) < MIN_HEIGHT_PX) return undefined;
  const landed = heights.findIndex(
    (height, at) => at >= falling && (height <= 0 || height > (heights[at - 1] as number)),
  );
  return { heightPx: heights[falling - 1] as number, airtimeMs: (timesMs.at(landed) as number) - startMs };
}

function jumpIn(run: Run | undefined, phase: number, like: Track): Jump | undefined {
  const gap = (track: Track): number =>
    Math.hypot(
      (track.xs[0] as number) - (like.xs[0] as number),
      4 * ((track.ys[0] as number) - (like.ys[0] as number)),
    );
  const [track] = (run?.motions[phase]?.tracks ?? [])
    .filter(({ look }) => look === like.look)
    .sort((a, b) => gap(a) - gap(b));
  return track && jumpOf(track);
}

export function apexShiftsIn(
  { baseline, control, others }: Round,
  phases: Phase[],
  steered: string[],
  tolerance: number,
): ApexShift[] {
  return phases.flatMap(({ kind }, phase) => {
    const tracks = kind === 'jump' ? (baseline.motions[phase]?.tracks ?? []) : [];
    const track = tracks.find((each) => steered.includes(each.look) && jumpOf(each));
    const usual = track && jumpOf(track);
    if (!track || !usual) return [];
    const jumps = new Map([[baseline.rateHz, usual]]);
    for (const run of others) {
      const jump = jumpIn(run, phase, track);
      if (jump) jumps.set(run.rateHz, jump);
    }
    const shiftOf = (jump: Jump | undefined): number => Math.abs((jump?.heightPx ?? 0) - usual.heightPx);
    const noisePx = GRAIN_PX + (control ? 1.5 * shiftOf(jumpIn(control, phase, track)) : 0);
    const shifted = [...jumps]
      .filter(([, jump]) => shiftOf(jump) - noisePx > tolerance * usual.heightPx)
      .sort((a, b) => shiftOf(b[1]) - shiftOf(a[1]));
    const [worst] = shifted;
    // One odd jump is a ledge or a ceiling that only that run met.
    if (!worst || shifted.length < others.length / 2) return [];
    return [{ look: track.look, phase, jumps, worstHz: worst[0], ratio: worst[1].heightPx / usual.heightPx }];
  });
}

/** The first round's shifts that the second, with other random numbers, shows again. */
export function confirmedApexShifts(
  { rounds: [first, second], phases }: Rates,
  steered: string[],
  tolerance: number,
): ApexShift[] {
  if (!first || !second) return [];
  const again = apexShiftsIn(second, phases, steered, tolerance * REPEAT_SHARE);
  return apexShiftsIn(first, phases, steered, tolerance).filter((shift) =>
    again.some(({ phase, ratio }) => phase === shift.phase && isAlike(ratio, shift.ratio)),
  );
}
