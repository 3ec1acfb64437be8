import { staleBeyondChance, staleLooks } from '../analysis/remount.ts';
import type { Session } from '../browser/session.ts';
import type { MountSteps } from '../model/recordings/entrance.ts';
import { WATCH_MS } from '../model/recordings/mounts.ts';
import type { RemountTrial, Upset } from '../model/recordings/remounts.ts';
import type { Knowledge } from '../play/play-signs.ts';
import { attempt } from './attempt.ts';
import type { GatherContext, Gatherer } from './gatherer.ts';
import { findSurvivor } from './lifecycle/find-survivor.ts';
import { awaitHooks } from './lifecycle/transition.ts';
import { Visitor } from './lifecycle/visit.ts';
import { errorsOf, keyListenerOf } from './observe.ts';

const BRIEF_PLAY_MS = 300;
const SLOW_LOAD_MS = 1000;
/** No multiple of a frame, a second or any other likely period. */
const ANOTHER_TIME_MS = 1737.3;

/** Each ends in play. It comes on the first mount, while loads are not yet answered from a cache. */
type Script = (visitor: Visitor, note: (label: string) => void) => Promise<void>;

async function mountTwice(visitor: Visitor, note: (label: string) => void, keys: string[]): Promise<void> {
  note('mount');
  await visitor.enter();
  if (keys.length > 0) note(`${keys.join('+')} goes down`);
  await visitor.session.keyDown(keys);
  await visitor.session.advance(BRIEF_PLAY_MS);
  note('unmount');
  await visitor.leave();
  if (keys.length > 0) note(`${keys.join('+')} goes up`);
  await visitor.session.keyUp(keys);
  note('mount');
  await visitor.enter();
}

const SCRIPTS: Record<Upset, Script> = {
  plain: (visitor, note) => mountTwice(visitor, note, []),
  'key-held': (visitor, note) =>
    mountTwice(visitor, note, visitor.game.controls.find((one) => one.kind === 'hold')?.keys ?? []),
  async instant(visitor, note) {
    const { session, passage } = visitor;
    await visitor.prepare();
    note('mount, unmount and mount at once');
    if (passage.mount === 'hook' && passage.unmount === 'hook') {
      await session.call('callHooks', ['mount', 'unmount', 'mount']);
      await awaitHooks(session, 'mount');
      return visitor.start();
    }
    await visitor.beginMount();
    await visitor.leaveAtOnce();
    await visitor.enter();
  },
  async 'strict-mode'(visitor, note) {
    await visitor.session.call('setStrictMode', true);
    note('mount, with every effect run, cleaned up and run again');
    await visitor.enter();
  },
  async loading(visitor, note) {
    const { session } = visitor;
    await visitor.prepare();
    await session.call('delayLoads', SLOW_LOAD_MS);
    note(`mount, with loads that take ${SLOW_LOAD_MS} ms`);
    await visitor.beginMount();
    await session.advanceFrames(1);
    note('unmount');
    await visitor.leaveAtOnce();
    await session.call('delayLoads', 0);
    await session.advance(SLOW_LOAD_MS * 1.5);
    note('mount');
    await visitor.enter();
  },
};

async function runTrial(visitor: Visitor, upset: Upset): Promise<RemountTrial> {
  const { context, session } = visitor;
  const broke = await attempt(() => visitor.arrive());
  if (broke) return { upset, broke, loops: [], errors: [], events: [] };
  const earlier = new Set((await errorsOf(session)).map(({ message }) => message));
  const fromMs = session.nowMs;
  const trial: RemountTrial = { upset, loops: [], errors: [], events: [] };
  const note = (label: string) => trial.events.push({ atMs: Math.round(session.nowMs - fromMs), label });
  trial.broke = await attempt(async () => {
    await SCRIPTS[upset](visitor, note);
    trial.visit = await visitor.watch(WATCH_MS);
    note('unmount');
    await visitor.leave();
  });
  for (const { kind, label, stack, count } of (await session.call('countResources')).flat()) {
    if (kind === 'node' && label === '<canvas>') trial.canvas = await context.locate(stack);
    if (kind !== 'loop' && kind !== 'interval') continue;
    trial.loops.push(...Array(count).fill({ label, source: await context.locate(stack) }));
  }
  for (const { message, count, stack } of await errorsOf(session)) {
    if (!earlier.has(message)) trial.errors.push({ message, count, source: await context.locate(stack) });
  }
  if (upset === 'key-held') trial.keyListener = await keyListenerOf(context, session);
  return trial;
}

function visiting<T>(
  context: GatherContext,
  passage: MountSteps,
  game: Knowledge,
  use: (visitor: Visitor) => Promise<T>,
) {
  return context.open({ resources: true }, (session: Session) => use(new Visitor(context, session, passage, game)));
}

export const recordRemounts: Gatherer<'remounts'> = async (context) => {
  const [game, { passage }] = await Promise.all([context.need('gameplay'), context.need('entrance')]);
  if (!passage) return { trials: [] };
  const run = (upset: Upset) => visiting(context, passage, game, (visitor) => runTrial(visitor, upset));
  const plain = run('plain');
  const upsets: Upset[] = [
    'instant',
    'loading',
    ...(game.controls.some(({ kind }) => kind === 'hold') ? ['key-held' as const] : []),
  ];
  const strict = plain.then(({ visit }) => (visit?.react ? run('strict-mode') : undefined));
  const [{ cycles }, ...trials] = await Promise.all([context.need('mounts'), plain, ...upsets.map(run), strict]);

  const motions = cycles?.visits.map(({ motion }) => motion) ?? [];
  const control =
    staleLooks(motions).length > 0
      ? await visiting(context, passage, game, async (visitor) => {
          await visitor.arrive();
          await visitor.session.advance(ANOTHER_TIME_MS);
          await visitor.enter();
          return (await visitor.watch(Math.min(WATCH_MS, context.settings.playMs))).motion;
        })
      : undefined;
  const stale = control && staleBeyondChance(motions, control);
  return {
    trials: trials.filter((trial) => trial !== undefined),
    loop: await context.locate(motions[0]?.loops[0]?.stack ?? ''),
    survivor: stale && (await visiting(context, passage, game, (visitor) => findSurvivor(visitor, stale.look))),
    control,
  };
};
