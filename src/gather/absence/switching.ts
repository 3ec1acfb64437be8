import { parseStack } from '../../analysis/stack.ts';
import { CallCounter } from '../../browser/coverage.ts';
import type { Session } from '../../browser/session.ts';
import type { CallCounts } from '../../model/call-counts.ts';
import type { Switching } from '../../model/recordings/absences.ts';
import type { Loop } from '../../model/track.ts';
import type { GatherContext } from '../gatherer.ts';
import { leave } from './leave.ts';

/** A round is an instant switch and one that lasts. */
const ROUND_MS = [0, 150];
const ROUNDS = 2;
const SWITCHES = ROUNDS * ROUND_MS.length;
/** Long enough for a loop that stops itself to do so, and for a new one to count as a loop. */
const SETTLING_FRAMES = 4;
const COUNTED_FRAMES = 6;
const LOOP_GENERATION = 3;

interface Census {
  loops: number;
  counts: CallCounts;
}

async function takeCensus(session: Session, counter: CallCounter): Promise<Census> {
  await session.advanceFrames(SETTLING_FRAMES);
  await counter.take();
  await session.advanceFrames(COUNTED_FRAMES);
  const tasks = (await session.call('scheduled')).flat();
  const loops = tasks.filter(({ kind, generation }) => kind === 'interval' || generation >= LOOP_GENERATION).length;
  return { loops, counts: await counter.take() };
}

/** What grows in a round with no switch is the game's own doing. */
async function takeControl(session: Session, counter: CallCounter): Promise<Census> {
  await session.advance(Math.max(...ROUND_MS) * ROUND_MS.length);
  return takeCensus(session, counter);
}

/** Returns the stack of the first registration that a return made, if one did. */
async function switchRound(session: Session): Promise<string> {
  const stacks = async (): Promise<string[]> => (await session.call('scheduled')).flat().map(({ stack }) => stack);
  let added = '';
  for (const durationMs of ROUND_MS) {
    const known = await stacks();
    await leave(session, 'chrome', durationMs);
    added ||= (await stacks()).find((stack) => !known.includes(stack)) ?? '';
    await session.advanceFrames(2);
  }
  return added;
}

/**
 * A handler that is added to an engine's ticker on each return shares its one frame request. It shows as a function that
 * runs exactly once more in a frame for each switch, and no more often while there are none.
 */
async function findSharedLoop(session: Session, counter: CallCounter, censuses: Census[]) {
  const runsPerFrame = (key: string, { counts }: Census): number =>
    (counts.functions.get(key)?.ranges[0].count ?? 0) / COUNTED_FRAMES;
  const [key, owner] =
    [...(censuses[0]?.counts.functions ?? [])].find(([key]) =>
      censuses.every(
        (census, round) =>
          runsPerFrame(key, census) - runsPerFrame(key, censuses[0] as Census) === round * ROUND_MS.length,
      ),
    ) ?? [];
  if (!key || !owner) return undefined;
  const loops = censuses.map((census) => runsPerFrame(key, census));
  if (runsPerFrame(key, await takeControl(session, counter)) !== loops.at(-1)) return undefined;
  await leave(session, 'chrome', 0);
  const handlers = (await counter.take()).functions.values();
  return { loops, first: await counter.framesOf([owner]), added: await counter.framesOf(handlers) };
}

/** Switches away and back several times with no other input, and counts the loops after each round. */
export async function switchTabs(session: Session, { locate }: GatherContext, busiest?: Loop): Promise<Switching> {
  const counter = new CallCounter(session);
  await counter.start('functions');
  const censuses = [await takeCensus(session, counter)];
  let stack = '';
  while (censuses.length <= ROUNDS) {
    const added = await switchRound(session);
    stack ||= added;
    censuses.push(await takeCensus(session, counter));
  }

  const loops = censuses.map((census) => census.loops);
  const grew = loops.every((count, round) => count > (loops[round - 1] ?? 0));
  const bySwitching = grew && (await takeControl(session, counter)).loops === loops.at(-1);
  // The outermost frame is the handler that started the loop again.
  const found = bySwitching
    ? { loops, first: busiest?.stack ?? '', added: parseStack(stack).reverse() }
    : await findSharedLoop(session, counter, censuses);
  await counter.stop();
  if (!found) return { switches: SWITCHES, loops };
  return { switches: SWITCHES, loops: found.loops, first: await locate(found.first), added: await locate(found.added) };
}
