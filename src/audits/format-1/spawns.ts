import { sum } from '../../analysis/statistics.ts';
import type { Rates, Round, Run } from '../../model/recordings/format-1.ts';
import type { Motion, Population } from '../../model/track.ts';

/** Entities of one look that appear more often at a higher rate. */
export interface SpawnShift {
  look: string;
  rateHz: number;
  /** Appearances a second. */
  baseline: number;
  other: number;
  /** Too clear to be chance. */
  certain: boolean;
}

/** What is gone sooner than this flickers, or is an animation frame that was not recognised. */
const MIN_LIFE_MS = 250;
const MIN_RATIO = 1.4;
const SUSPECT_Z = 1.5;
const CERTAIN_Z = 4;
/** Entities that appear together count as one event: a burst is one roll of the dice. */
const BURST_MS = 3;
/** More than this in one picture is a new screen, not a spawn. */
const MAX_BURST = 40;

interface Count {
  events: number;
  births: number;
  livedMs: number;
  seconds: number;
}

function livedMs({ counts }: Population, { durationMs, endedMs = durationMs }: Motion): number {
  return sum(counts.map(([atMs, count], at) => count * ((counts[at + 1]?.[0] ?? endedMs) - atMs)));
}

function countOf({ motions }: Run, look: string, phases: number[]): Count {
  const count = { events: 0, births: 0, livedMs: 0, seconds: 0 };
  for (const motion of phases.flatMap((phase) => motions[phase] ?? [])) {
    count.seconds += (motion.endedMs ?? motion.durationMs) / 1000;
    for (const population of motion.populations.filter((each) => each.look === look)) {
      const { birthsMs } = population;
      count.events += birthsMs.filter(
        (atMs, at) => atMs - (birthsMs[at - 1] ?? -Infinity) > BURST_MS && birthsMs[at + MAX_BURST] !== atMs,
      ).length;
      count.births += birthsMs.length;
      count.livedMs += livedMs(population, motion);
    }
  }
  return count;
}

const total = (counts: Count[], key: keyof Count): number => sum(counts.map((count) => count[key]));
const rateOf = (counts: Count[]): number => total(counts, 'events') / total(counts, 'seconds');

function shiftsDuring(rounds: Round[], rateHz: number, phases: number[]): SpawnShift[] {
  const others = rounds.flatMap((round) => round.others.filter((run) => run.rateHz === rateHz));
  const isWhole = (run: Run | undefined): run is Run =>
    !!run && phases.every((phase) => run.motions[phase]?.durationMs);
  const baselines = rounds.flatMap(({ baseline, control }) => [baseline, control]).filter(isWhole);
  const expected = rateHz / (baselines[0]?.rateHz ?? rateHz);
  const looks = new Set(
    others.flatMap(({ motions }) =>
      motions.flatMap(({ populations }) =>
        populations.filter(({ birthsMs }) => birthsMs.length > 0).map(({ look }) => look),
      ),
    ),
  );
  if (baselines.length === 0 || expected < MIN_RATIO) return [];

  return [...looks].flatMap((look) => {
    const [slow, fast] = [baselines, others.filter(isWhole)].map((runs) =>
      runs.map((run) => countOf(run, look, phases)),
    ) as [Count[], Count[]];
    const ratio = rateOf(fast) / rateOf(slow);
    const lasts = [slow, fast].every((counts) => total(counts, 'livedMs') >= MIN_LIFE_MS * total(counts, 'births'));
    if (!lasts || total(slow, 'events') < slow.length || !(ratio >= MIN_RATIO && ratio < 1.6 * expected)) return [];
    // Under one rate of events, the fast runs' share of them is binomial.
    const events = total(slow, 'events') + total(fast, 'events');
    const share = total(fast, 'seconds') / (total(fast, 'seconds') + total(slow, 'seconds'));
    const z = (total(fast, 'events') - events * share) / Math.sqrt(events * share * (1 - share));
    // A counter's events are regular, so they need no large numbers.
    const isRegular = (counts: Count[]): boolean =>
      counts.every(
        (count) => Math.abs(count.events - total(counts, 'events') / counts.length) <= 1 + count.events / 12,
      );
    const isApart =
      Math.min(...fast.map((count) => rateOf([count]))) > 1.15 * Math.max(...slow.map((count) => rateOf([count])));
    const counted =
      isRegular(slow) &&
      isRegular(fast) &&
      isApart &&
      total(slow, 'events') >= 2 * slow.length &&
      Math.abs(Math.log(ratio / expected)) < 0.3;
    if (z < SUSPECT_Z && !counted) return [];
    const eachRound = fast.every((count) => rateOf([count]) > 1.2 * rateOf(slow));
    return [
      {
        look,
        rateHz,
        baseline: rateOf(slow),
        other: rateOf(fast),
        certain: fast.length >= 3 && eachRound && (counted || z >= CERTAIN_Z),
      },
    ];
  });
}

/** Compares how often entities appear at one rate and at the reference run: in all of the play, and while a key is held. */
export function spawnShifts({ rounds, phases }: Pick<Rates, 'rounds' | 'phases'>, rateHz: number): SpawnShift[] {
  const played = Math.min(
    ...[rounds[0]?.baseline, rounds[0]?.others.find((run) => run.rateHz === rateHz)].map(
      (run) => run?.motions.length ?? 0,
    ),
  );
  const all = Array.from({ length: played }, (_, phase) => phase);
  const spans = [all, ...all.filter((phase) => phases[phase]?.kind === 'jump').map((phase) => [phase])];
  const shifts = spans
    .flatMap((span) => shiftsDuring(rounds, rateHz, span))
    .sort((a, b) => Number(b.certain) - Number(a.certain));
  return shifts.filter((shift) => shift === shifts.find(({ look }) => look === shift.look));
}
