import { sum } from '../analysis/statistics.ts';
import { CallCounter } from '../browser/coverage.ts';
import type { CountedFunction } from '../model/call-counts.ts';
import type { HubGame } from '../model/recordings/hub.ts';
import type { Loading } from '../model/recordings/loading.ts';
import type { RequestRecord } from '../model/request.ts';
import type { GatherContext, Gatherer } from './gatherer.ts';
import { land } from './lifecycle/page-state.ts';

/** Enough to tell a game's own code from what the games share. */
const SAMPLED_GAMES = 3;
const SETTLE_MS = 1500;

const isCode = ({ type, url }: RequestRecord): boolean =>
  type === 'Script' || type === 'Document' || /\.wasm\b/.test(url);

/** Script ids differ from load to load; a function's name and span do not. */
const keyOf = ({ functionName, ranges: [{ startOffset, endOffset }] }: CountedFunction): string =>
  `${functionName}:${startOffset}:${endOffset}`;

/** The length of these functions' text. One that lies within another adds nothing. */
function textBytes(functions: CountedFunction[]): number {
  const spans = functions.map(({ scriptId, ranges: [whole] }) => ({ scriptId, ...whole }));
  const outermost = spans.filter(
    (span) =>
      !spans.some(
        (outer) =>
          outer !== span &&
          outer.scriptId === span.scriptId &&
          outer.startOffset <= span.startOffset &&
          outer.endOffset > span.endOffset,
      ),
  );
  return sum(outermost.map(({ startOffset, endOffset }) => endOffset - startOffset));
}

/** What is fetched and what runs when a game is opened. */
function openGame(context: GatherContext, { title, open }: HubGame) {
  return context.open({ fresh: true }, async (session) => {
    await land(context, session);
    const ofHub = new Set(session.traffic.requests.map(({ url }) => url));
    const counter = new CallCounter(session);
    await counter.start('functions');
    await session.perform(open);
    await session.advance(SETTLE_MS);
    const fetched = session.traffic.requests.filter((request) => isCode(request) && !ofHub.has(request.url));
    return { title, fetched, ran: [...(await counter.take()).functions.values()] };
  });
}

async function sampleHub(context: GatherContext): Promise<Loading['hub']> {
  // Where each game is a page of its own, the browser fetches no other game's.
  const { passage } = await context.need('entrance');
  if (!passage || passage.startsInside || !Array.isArray(passage.mount)) return undefined;
  const { games } = await context.need('hub');
  if (games.length === 0) return undefined;
  const visits = await Promise.all(games.slice(0, SAMPLED_GAMES).map((game) => openGame(context, game)));
  const opened = visits.map((visit) => {
    const others = visits.filter((other) => other !== visit);
    const shared = new Set(others.flatMap(({ fetched, ran }) => [...fetched.map(({ url }) => url), ...ran.map(keyOf)]));
    return {
      name: visit.title,
      fetchedBytes: sum(visit.fetched.filter(({ url }) => !shared.has(url)).map(({ bytes }) => bytes)),
      ownBytes: textBytes(visit.ran.filter((counted) => !shared.has(keyOf(counted)))),
    };
  });
  return { games: games.length, opened };
}

export const recordLoading: Gatherer<'loading'> = async (context) => {
  const requests = await context.play({ fresh: true }, async ({ traffic }) => {
    await traffic.idle();
    return structuredClone(traffic.requests);
  });
  return { requests, hub: await sampleHub(context) };
};
