import { heldBytes } from '../analysis/growth.ts';
import type { Session } from '../browser/session.ts';
import { AuditError } from '../model/errors.ts';
import type { PageError } from '../model/page-api.ts';
import type { Retainer } from '../model/recordings/memory-series.ts';
import type { MountSteps } from '../model/recordings/mount-search.ts';
import {
  type Cycles,
  ENGINE_BYTES_PER_CYCLE,
  LEAK_BYTES_PER_CYCLE,
  type MountPlay,
  WATCH_MS,
} from '../model/recordings/mounts.ts';
import type { Knowledge } from '../play/play-signs.ts';
import { attempt } from './attempt.ts';
import type { GatherContext, Gatherer } from './gatherer.ts';
import { EXPLAIN_ROUNDS } from './lifecycle/explain-growth.ts';
import { followGrowth } from './lifecycle/follow-growth.ts';
import { Mounter } from './lifecycle/mounter.ts';
import { STILL_MOUNTED } from './lifecycle/unmount.ts';
import { errorsOf } from './observe.ts';

/** Before this, warm-up looks like growth, and a snapshot would be taken of many a sound game. */
const FIRST_EXPLAINED_CYCLE = 15;

/** Growth that would be reported, as far as the default thresholds tell. A library's is reported only when it is large. */
function mayBeWarmUp(retainers: Retainer[], minBytes: number): boolean {
  const own = retainers.filter(({ source }) => source?.owner !== 'engine');
  return heldBytes(own) >= minBytes || heldBytes(retainers) >= ENGINE_BYTES_PER_CYCLE;
}

async function runCycles(
  context: GatherContext,
  session: Session,
  mountSteps: MountSteps,
  game: Knowledge,
): Promise<Cycles | 'restart-reloads' | undefined> {
  const { cycles, playMs, thresholds } = context.settings;
  const minBytes = thresholds.leaks?.bytesPerCycle ?? LEAK_BYTES_PER_CYCLE;
  const openingMs = Math.min(WATCH_MS, playMs);
  const mounter = new Mounter(context, session, mountSteps, game);
  const visits: MountPlay[] = [];
  /** Cycle 0 stands for everything before the first unmount. */
  const errors = new Map<string, PageError & { cycle: number }>();
  let broke: Cycles['broke'];
  let restartReloads = false;
  const restarted = new Set<string>();
  let wasLost = false;
  let lostCycles = 0;
  const { documents: landed } = session;
  const stuck = await attempt(() => mounter.arrive());
  if (stuck === STILL_MOUNTED) return void context.gap(stuck);
  if (stuck) throw new AuditError('step', stuck);
  const documents = mountSteps.startsInside ? landed : session.documents;

  async function noteErrors(cycle: number): Promise<void> {
    for (const error of await errorsOf(session)) {
      errors.set(error.message, { ...error, cycle: errors.get(error.message)?.cycle ?? cycle });
    }
  }

  async function playCycle(cycle: number): Promise<void> {
    await mounter.enter();
    const loops = await mounter.ownLoops();
    if (cycle > 1) for (const { firstStack = '' } of loops) restarted.add(firstStack);
    const isWatched = cycle <= cycles && (context.isNeeded('remounts') || !visits.some(({ alive }) => alive));
    if (isWatched) visits.push(await mounter.watch(openingMs));
    else await mounter.begin(openingMs);
    const playsOn = !wasLost && playMs > WATCH_MS;
    if (playsOn) await mounter.play(playMs - WATCH_MS);
    // A loop that stops at game over hides that unmounting does not stop it. So the next cycle leaves early, during play.
    wasLost = playsOn && loops.length > 0 && (await mounter.ownLoops()).length === 0;
    if (wasLost) lostCycles++;
    restartReloads = !!mounter.game.restart && session.documents !== documents;
    if (restartReloads) return;
    if (cycle === 1) await noteErrors(0);
    await mounter.leave();
  }

  const memory = await followGrowth(context, session, {
    async round(cycle) {
      const reason = await attempt(() => playCycle(cycle));
      if (session.documents !== documents) broke = { cycle, reason: 'The page loaded another document.' };
      else if (reason === STILL_MOUNTED) {
        broke = { cycle, reason };
        if (cycle <= cycles) context.gap(`Cycle ${cycle} could not be completed. ${reason}`);
      } else if (reason && cycle === 1) throw new AuditError('step', reason);
      else if (reason) broke = { cycle, reason };
      await noteErrors(cycle);
      return !broke;
    },
    enough: (rounds) => rounds >= cycles,
    roundsAreAlike: true,
    minBytes,
    matters: () => true,
    restarted,
    mayBeWarmUp: (retainers) => mayBeWarmUp(retainers, minBytes),
    explainFrom: Math.max(FIRST_EXPLAINED_CYCLE, cycles - EXPLAIN_ROUNDS),
    snapshotFile: 'leaks.heapsnapshot',
    progress: (rounds) => (rounds < cycles ? `${rounds} of ${cycles} cycles` : `${rounds} cycles`),
  });
  if (restartReloads) return 'restart-reloads';
  if (broke?.cycle === 1) return undefined;
  const later = [...errors.values()]
    .filter(({ cycle }) => cycle > 0)
    .map(async ({ message, count, cycle, stack }) => ({ message, count, cycle, source: await context.locate(stack) }));
  return { upkeep: memory, visits, errors: await Promise.all(later), broke, lostCycles };
}

export const recordMounts: Gatherer<'mounts'> = async (context) => {
  const [gameplay, { passage: mountSteps }] = await Promise.all([context.need('gameplay'), context.need('entrance')]);
  if (!mountSteps) return {};
  const run = (game: Knowledge) =>
    context.open({ fresh: true, resources: true }, (session) => runCycles(context, session, mountSteps, game));
  const first = await run(gameplay);
  // A reload frees all that the earlier cycles left, so a round that only a reload restarts stays lost.
  const cycles = first === 'restart-reloads' ? await run({ ...gameplay, restart: undefined }) : first;
  return typeof cycles === 'object' ? { cycles } : {};
};
