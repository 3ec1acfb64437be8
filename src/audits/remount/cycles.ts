import { type Spot, speedRatios, staleBeyondChance } from '../../analysis/remount.ts';
import { keepsGrowing } from '../../analysis/resource-series.ts';
import type { ResourceSeries } from '../../model/recordings/memory-series.ts';
import type { Cycles } from '../../model/recordings/mounts.ts';
import type { Remounts } from '../../model/recordings/remounts.ts';
import type { Fault } from '../../model/result.ts';
import { RESOURCES } from '../lifecycle/resources.ts';

/** How far a speed may be from the number of intervals that would explain it, as a share. */
const IN_STEP_SLACK = 0.1;

/** Each mount's speed against mount 2, where they have something in common that moves. */
export function speedsOf({ visits }: Cycles): Map<string, number>[] {
  const [, second] = visits;
  return visits.map(({ motion }) => (second ? speedRatios(second.motion, motion) : new Map()));
}

/** What a leaked interval moves is as many times faster as there are more of them than in mount 2. */
function keepsStep({ counts }: ResourceSeries, mount: number, ratio: number): boolean {
  const multiple = (counts[mount - 1] ?? 0) / (counts[1] ?? 0);
  return Math.abs(ratio / multiple - 1) <= IN_STEP_SLACK;
}

/**
 * A loop that survives speeds up everything, and an interval what it moves. Any other entity that is faster by itself
 * carries stale state.
 */
export function speedFaults(
  resources: ResourceSeries[],
  speeds: Map<string, number>[],
  steered: string[],
  tolerance: number,
): Fault[] {
  const loop = resources.find((resource) => resource.kind === 'loop' && keepsGrowing(resource));
  const intervals = resources.filter((resource) => resource.kind === 'interval' && keepsGrowing(resource));
  const later = speeds
    .map((ratios, index) => ({ ratios, mount: index + 1, ratio: Math.max(...ratios.values()) }))
    .filter(({ ratios, mount }) => mount > 2 && ratios.size > 0);
  const faster = later.flatMap(({ ratios, mount, ratio }) => {
    const sped = [...ratios.values()].filter((each) => each > 1 + tolerance);
    const isWholeWorld = sped.length === ratios.size && (ratios.size > 1 || steered.some((look) => ratios.has(look)));
    const cause = loop ?? intervals.find((interval) => sped.some((each) => keepsStep(interval, mount, each)));
    return sped.length > 0 && (cause || isWholeWorld) ? [{ mount, ratio, cause }] : [];
  });
  const [worst] = faster.length * 2 >= later.length ? faster.toSorted((a, b) => b.ratio - a.ratio) : [];
  const timer = loop ?? worst?.cause ?? intervals[0];
  const common = { level: 'fail', source: timer?.source, fix: RESOURCES[timer?.kind ?? 'loop'].fix } as const;
  if (worst) {
    const times = worst.ratio.toFixed(2);
    const message = `Mount ${worst.mount} plays ${times} times as fast as mount 2: what earlier mounts started still moves the game.`;
    return [
      {
        ...common,
        kind: 'speed',
        message,
        measured: `${times} times the speed`,
        expected: '1.00',
        magnitude: worst.ratio,
      },
    ];
  }
  if (!loop) return [];
  const message = `Mount ${loop.counts.length} shares its frames with the loops of all the mounts before it.`;
  return [
    {
      ...common,
      kind: 'extra-loop',
      message,
      measured: `${loop.counts.at(-1)} loops`,
      expected: '1',
      entity: loop.label,
    },
  ];
}

const spotText = (spot: Spot | undefined): string =>
  spot ? `at ${Math.round(spot.x)}, ${Math.round(spot.y)}` : 'still or absent';

export function staleFaults({ visits }: Cycles, { control, survivor, loop }: Remounts): Fault[] {
  const motions = visits.map(({ motion }) => motion);
  const stale = control && staleBeyondChance(motions, control);
  if (!stale) return [];
  const { look, mount, atMs, found, expected } = stale;
  const kept = survivor ? ` It reuses ${survivor.path} from the mount before.` : '';
  return [
    {
      kind: 'stale-state',
      level: 'warn',
      message: `Mount ${mount} does not start like mount 2, given the same input, chance and storage.${kept}`,
      measured: `${spotText(found)}, ${Math.round(atMs)} ms into play`,
      expected: spotText(expected),
      entity: look,
      source: survivor?.source ?? loop,
      fix: "Make the game's state inside the mount, not at module level, and reset every field of a pooled object on release.",
    },
  ];
}

export function deadFaults({ visits }: Cycles, { loop }: Remounts): Fault[] {
  const moving = visits.map(({ motion }) => motion.tracks.length > 0);
  const mount = moving.lastIndexOf(true) + 2;
  // One still mount at the end may be chance.
  if (mount === 1 || mount >= visits.length) return [];
  return [
    {
      kind: 'dead',
      level: 'fail',
      message: `From mount ${mount} on, nothing moves.`,
      measured: 'no motion',
      expected: 'the same play as in mount 1',
      source: loop,
      fix: 'Let each mount build all that it needs: look for a flag or a shared object that the clean-up leaves stopped or destroyed.',
    },
  ];
}
