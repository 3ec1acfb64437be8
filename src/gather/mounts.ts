import { heldBytes } from '../analysis/growth.ts';
import type { Session } from '../browser/session.ts';
import { AuditError } from '../model/errors.ts';
import type { PageError } from '../model/page-api.ts';
import type { MountSteps } from '../model/recordings/entrance.ts';
import type { Retainer } from '../model/recordings/memory-series.ts';
import {
  type Cycles,
  ENGINE_BYTES_PER_CYCLE,
  LEAK_BYTES_PER_CYCLE,
  type Visit,
  WATCH_MS,
} from '../model/recordings/mounts.ts';
import type { Knowledge } from '../play/play-signs.ts';
import { attempt } from './attempt.ts';
import type { GatherContext, Gatherer } from './gatherer.ts';
import { EXPLAIN_ROUNDS } from './lifecycle/explain-growth.ts';
import { followGrowth } from './lifecycle/follow-growth.ts';
import { STILL_MOUNTED } from './lifecycle/unmount.ts';
import { Visitor } from './lifecycle/visit.ts';
import { errorsOf } from './observe.ts';

/** Before this, warm-up looks like growth, and a snapshot would be taken of many a sound game. */
const FIRST_EXPLAINED_CYCLE = 15;

/** Growth that would be reported, as far as the default thresholds tell. A library's is reported only when it is large. */
function mayBeWarmUp(holders: Retainer[], minBytes: number): boolean {
  const own = holders.filter(({ source }) => source?.owner !== 'engine');
  return heldBytes(own) >= minBytes || heldBytes(holders) >= ENGINE_BYTES_PER_CYCLE;
}

async function runCycles(
  context: GatherContext,
  session: Session,
  passage: MountSteps,
  game: Knowledge,
): Promise<Cycles | 'restart-reloads' | undefined> {
  const { cycles, playMs, thresholds } = context.settings;
  const minBytes = thresholds.leaks?.bytesPerCycle ?? LEAK_BYTES_PER_CYCLE;
  const openingMs = Math.min(WATCH_MS, playMs);
  const visitor = new Visitor(context, session, passage, game);
  const visits: Visit[] = [];
  /** Cycle 0 stands for everything before the first unmount. */
  const errors = new Map<string, PageError & { cycle: number }>();
  let broke: Cycles['broke'];
  let restartReloads = false;
  const restarted = new Set<string>();
  let wasLost = false;
  let lostCycles = 0;
  const { documents: landed } = session;
  const stuck = await attempt(() => visitor.arrive());
  if (stuck === STILL_MOUNTED) return void context.gap(stuck);
  if (stuck) throw new AuditError('step', stuck);
  const documents = passage.startsInside ? landed : session.documents;

  async function noteErrors(cycle: number): Promise<void> {
    for (const error of await errorsOf(session)) {
      errors.set(error.message, { ...error, cycle: errors.get(error.message)?.cycle ?? cycle });
    }
  }

  async function playCycle(cycle: number): Promise<void> {
    await visitor.enter();
    const loops = await visitor.ownLoops();
    if (cycle > 1) for (const { firstStack = '' } of loops) restarted.add(firstStack);
    const isWatched = cycle <= cycles && (context.isNeeded('remounts') || !visits.some(({ alive }) => alive));
    if (isWatched) visits.push(await visitor.watch(openingMs));
    else await visitor.begin(openingMs);
    const playsOn = !wasLost && playMs > WATCH_MS;
    if (playsOn) await visitor.play(playMs - WATCH_MS);
    // A loop that stops at game over hides that unmounting does not stop it. So the next cycle leaves early, during play.
    wasLost = playsOn && loops.length > 0 && (await visitor.ownLoops()).length === 0;
    if (wasLost) lostCycles++;
    restartReloads = !!visitor.game.restart && session.documents !== documents;
    if (restartReloads) return;
    if (cycle === 1) await noteErrors(0);
    await visitor.leave();
  }

  const upkeep = await followGrowth(context, session, {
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
    mayBeWarmUp: (holders) => mayBeWarmUp(holders, minBytes),
    explainFrom: Math.max(FIRST_EXPLAINED_CYCLE, cycles - EXPLAIN_ROUNDS),
    snapshotFile: 'leaks.heapsnapshot',
    progress: (rounds) => (rounds < cycles ? `${rounds} of ${cycles} cycles` : `${rounds} cycles`),
  });
  if (restartReloads) return 'restart-reloads';
  if (broke?.cycle === 1) return undefined;
  const later = [...errors.values()]
    .filter(({ cycle }) => cycle > 0)
    .map(async ({ message, count, cycle, stack }) => ({ message, count, cycle, source: await context.locate(stack) }));
  return { upkeep, visits, errors: await Promise.all(later), broke, lostCycles };
}

export const recordMounts: Gatherer<'mounts'> = async (context) => {
  const [gameplay, { passage }] = await Promise.all([context.need('gameplay'), context.need('entrance')]);
  if (!passage) return {};
  const run = (game: Knowledge) =>
    context.open({ fresh: true, resources: true }, (session) => runCycles(context, session, passage, game));
  const first = await run(gameplay);
  // A reload frees all that the earlier cycles left, so a round that only a reload restarts stays lost.
  const cycles = first === 'restart-reloads' ? await run({ ...gameplay, restart: undefined }) : first;
  return typeof cycles === 'object' ? { cycles } : {};
};
