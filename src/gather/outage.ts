import type { Session } from '../browser/session.ts';
import type { Gameplay } from '../model/recordings/gameplay.ts';
import type { Outage, OutageRun } from '../model/recordings/outage.ts';
import type { RequestRecord } from '../model/request.ts';
import { Player } from '../play/player.ts';
import { drive } from '../play/script.ts';
import { Budget } from './budget.ts';
import type { GatherContext, Gatherer } from './gatherer.ts';

/** Half the frames of 60 Hz, and a dt that games do not clamp. */
const RATE_HZ = 30;
const SLICE_MS = 1500;
/** The player earns some points, then lets go, so that the round ends and its score is sent. */
const DRIVEN_SLICES = 2;
/** Long enough to steer both ways, since the player may stand against a wall. */
const PLAY_ON_MS = 2000;
const ROUND_SLICES = 30;
/** Of the time that is left. */
const TIME_SHARE = 0.4;

const CAN_CALL = /\bfetch\b|XMLHttpRequest|sendBeacon/;
const CAN_SEND = /["'`](post|put|patch)["'`]|sendBeacon/i;
/** A path that ends like this is one of the game's files, unless a server runs it. */
const FILE = /\.(?!php$|aspx?$|ashx$|cgi$|jsp$)[a-z]\w{0,7}$/i;
const ANALYTICS = /analytics|telemetry|metrics|\/collect\b|\/track\b|\/cdn-cgi\//i;

function isCall({ type, method, url, outcome }: RequestRecord): boolean {
  if (!['Fetch', 'XHR', 'Ping'].includes(type) || outcome === 'blocked') return false;
  const { host, pathname } = new URL(url);
  return !ANALYTICS.test(host + pathname) && (method !== 'GET' || !FILE.test(pathname));
}

/** Every engine can fetch its files. Only code that can send something is worth playing to the end of a round. */
async function slicesWorthPlaying(context: GatherContext, requests: RequestRecord[]): Promise<number> {
  const code = requests.filter(({ type, status }) => ['Script', 'Document'].includes(type) && status === 200);
  const texts = await Promise.all(code.map(({ url }) => context.sourceText(url)));
  const mentions = (pattern: RegExp): boolean => texts.some((text) => text === undefined || pattern.test(text));
  if (!mentions(CAN_CALL)) return 0;
  return mentions(CAN_SEND) ? ROUND_SLICES : DRIVEN_SLICES + 1;
}

async function playSlice(session: Session, { controls }: Gameplay, slice: number): Promise<void> {
  if (slice === 0) await session.call('setRate', RATE_HZ, 1);
  await (slice < DRIVEN_SLICES ? drive(session, controls, SLICE_MS) : session.advance(SLICE_MS));
}

/** Plays with the server up until the game calls it. */
async function provoke(context: GatherContext, session: Session, gameplay: Gameplay) {
  const loaded = session.traffic.requests;
  const mostSlices = await slicesWorthPlaying(context, loaded);
  const newCalls = () => session.traffic.requests.slice(loaded.length).filter(isCall);
  const budget = new Budget(context, TIME_SHARE);
  let slices = 0;
  while (slices < mostSlices && newCalls().length === 0 && budget.allows('the end of a round, where a score is sent')) {
    await playSlice(session, gameplay, slices++);
  }
  return { slices, calls: newCalls() };
}

/** Plays the same slices again, then restarts and plays on. */
async function replay(session: Session, gameplay: Gameplay, slices: number): Promise<OutageRun> {
  const storage = async (): Promise<string> => (await session.call('storageState')).join();
  const before = await storage();
  for (let slice = 0; slice <= slices; slice++) await playSlice(session, gameplay, slice);
  const stored = (await storage()) !== before;
  const playOn = () => session.watch(() => drive(session, gameplay.controls, PLAY_ON_MS));
  // The call may have come in mid-play, where a restart key can pause the game.
  const meanwhile = await playOn();
  await Player.resume(session, gameplay);
  const tracks = [...meanwhile.tracks, ...(await playOn()).tracks];
  return { stored, moving: [...new Set(tracks.map(({ look }) => look))] };
}

function distinct(calls: RequestRecord[]): Outage['calls'] {
  const bare = calls.map(({ method, url }) => ({ method, url: url.replace(/[?#].*/, '') }));
  return [...new Map(bare.map((call) => [`${call.method} ${call.url}`, call])).values()];
}

export const recordOutage: Gatherer<'outage'> = async (context) => {
  const gameplay = await context.need('gameplay');
  if (gameplay.state !== 'playing') return { playedMs: 0, calls: [] };
  // Where another audit has listed the game's files, they may show that it needs no load here.
  const loading = context.isNeeded('loading') ? await context.need('loading') : undefined;
  if (loading && (await slicesWorthPlaying(context, loading.requests)) === 0) return { playedMs: 0, calls: [] };
  const { slices, calls } = await context.play({ probes: false }, (session) => provoke(context, session, gameplay));
  const outage = { playedMs: slices * SLICE_MS, calls: distinct(calls) };
  if (calls.length === 0) return outage;
  const replayWith = (kind?: 'fail' | 'hang') =>
    context.play({}, (session) => {
      session.traffic.setOutage(kind);
      return replay(session, gameplay, slices);
    });
  const [up, fail, hang] = await Promise.all([replayWith(), replayWith('fail'), replayWith('hang')]);
  return { ...outage, runs: { up, fail, hang } };
};
