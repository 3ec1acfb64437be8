import { fieldBehind, fieldShownBy, fieldsBeside } from '../../analysis/identify.ts';
import type { Assessed } from '../../analysis/timing/assess.ts';
import { sampleState } from '../../browser/closures.ts';
import type { Identity, RateComparison } from '../../model/recordings/timed-play.ts';
import { formatSite, type SourceSite } from '../../model/source.ts';
import type { StateField } from '../../model/state-field.ts';
import type { Motion, Track } from '../../model/track.ts';
import { type PairedAction, PRESS_MS } from '../../play/paired-actions.ts';
import { STRETCH_MS } from '../../play/switcher.ts';
import type { GatherContext } from '../gatherer.ts';
import type { Turn } from '../play-turns.ts';

const SAMPLES = 7;
const MAX_NAMED = 8;
const MAX_STATEMENTS = 8;
/** Stretches that are played for the weightiest suspect to come by. */
const MAX_WAITS = 6;

/** A track as if it changed on one axis alone. */
function along(track: Track, quantity: Assessed['quantity']): Track {
  const on = (axis: string, values: number[]): number[] => (axis === quantity ? values : values.map(() => 0));
  return { ...track, xs: on('x', track.xs), ys: on('y', track.ys), angles: on('turn', track.angles) };
}

/** Names what a signal is of, and finds the statements that change it. */
async function identify(
  context: GatherContext,
  suspect: Assessed,
  fields: StateField[],
  motion: Motion,
): Promise<Identity[]> {
  const { look } = suspect;
  const alike = motion.tracks.filter((track) => track.look === look);
  const same = alike.filter(({ id }) => `${id}` === suspect.id);
  const tracks = same.length > 0 ? same : alike;
  const gauges = motion.gauges.filter((gauge) => gauge.look === look && gauge.kind === suspect.quantity);
  const field =
    suspect.role === 'readout'
      ? fieldShownBy(gauges, fields)
      : (fieldBehind(
          tracks.map((track) => along(track, suspect.quantity)),
          fields,
          motion.tracks,
        ) ?? fieldBehind(tracks, fields, motion.tracks));
  if (!field) return [];
  const stacks = [...field.writers, ...fieldsBeside(field, fields).flatMap(({ writers }) => writers)];
  const sites = (await Promise.all(stacks.map((stack) => context.locate(stack)))).filter(
    (site): site is SourceSite => !!site,
  );
  const statements = [...new Map(sites.map((site) => [formatSite(site), site])).values()];
  const name = suspect.isNamed ? look : field.path.replace(/(\.transform)?\._?position\._/, '.');
  return [{ look, name, statements: statements.slice(0, MAX_STATEMENTS) }];
}

/**
 * Reads the game's numbers while the suspects change, which gives names and lines, and never a verdict. That traps writes
 * to them, so it is the last thing done in a load.
 */
export function* identifying(
  context: GatherContext,
  record: RateComparison,
  suspects: Assessed[],
  actions: PairedAction[],
): Generator<Turn> {
  const named = suspects
    .filter((suspect) => suspect.quantity !== 'spawn' && suspect === suspects.find(({ look }) => look === suspect.look))
    .slice(0, MAX_NAMED);
  const [first] = named;
  let isInSight = !first || !!first.action;
  for (let count = 0; count < MAX_WAITS && !isInSight; count++) {
    yield async (switcher) => {
      const sample = await switcher.steady(switcher.referenceHz);
      isInSight = [...(sample?.entities ?? []), ...(sample?.gauges ?? [])].some(({ look }) =>
        first?.looks.includes(look),
      );
    };
  }
  if (!first) return;
  yield async (switcher) => {
    const { session, referenceHz } = switcher;
    const [there = switcher.nextScript()] = actions.find(({ name }) => name === first.action)?.scripts ?? [];
    const script = first.action ? there.map(({ atMs, step }) => ({ atMs: Math.max(0, atMs - PRESS_MS), step })) : there;
    let fields: StateField[] = [];
    // The samples come closer together at first, since a jump or a shot is soon over.
    const cues = Array.from({ length: SAMPLES }, (_, order) => ({
      atMs: STRETCH_MS * (order / (SAMPLES - 1)) ** 1.4,
      async act(): Promise<void> {
        await sampleState(session);
        if (order === SAMPLES - 1) fields = (await session.call('takeState')).flat();
      },
    }));
    const motion = await switcher.play(script, STRETCH_MS, referenceHz, cues);
    if (motion)
      record.identities = (
        await Promise.all(named.map((suspect) => identify(context, suspect, fields, motion)))
      ).flat();
  };
}
