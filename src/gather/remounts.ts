import { staleBeyondChance, staleLooks } from '../analysis/remount.ts';
import type { Session } from '../browser/session.ts';
import type { MountSteps } from '../model/recordings/mount-search.ts';
import { WATCH_MS } from '../model/recordings/mounts.ts';
import type { RemountTrial, RemountVariant } from '../model/recordings/remounts.ts';
import type { Knowledge } from '../play/play-signs.ts';
import { attempt } from './attempt.ts';
import type { GatherContext, Gatherer } from './gatherer.ts';
import { findSurvivor } from './lifecycle/find-survivor.ts';
import { Mounter } from './lifecycle/mounter.ts';
import { awaitHooks } from './lifecycle/transition.ts';
import { errorsOf, keyListenerOf } from './observe.ts';

const BRIEF_PLAY_MS = 300;
const SLOW_LOAD_MS = 1000;
/** No multiple of a frame, a second or any other likely period. */
const ANOTHER_TIME_MS = 1737.3;

/** Each ends in play. It comes on the first mount, while loads are not yet answered from a cache. */
type Script = (mounter: Mounter, note: (label: string) => void) => Promise<void>;

async function mountTwice(mounter: Mounter, note: (label: string) => void, keys: string[]): Promise<void> {
  note('mount');
  await mounter.enter();
  if (keys.length > 0) note(`${keys.join('+')} goes down`);
  await mounter.session.keyDown(keys);
  await mounter.session.advance(BRIEF_PLAY_MS);
  note('unmount');
  await mounter.leave();
  if (keys.length > 0) note(`${keys.join('+')} goes up`);
  await mounter.session.keyUp(keys);
  note('mount');
  await mounter.enter();
}

const SCRIPTS: Record<RemountVariant, Script> = {
  plain: (mounter, note) => mountTwice(mounter, note, []),
  'key-held': (mounter, note) =>
    mountTwice(mounter, note, mounter.game.controls.find((one) => one.kind === 'hold')?.keys ?? []),
  async instant(mounter, note) {
    const { session, mountSteps } = mounter;
    await mounter.prepare();
    note('mount, unmount and mount at once');
    if (mountSteps.mount === 'hook' && mountSteps.unmount === 'hook') {
      await session.call('callHooks', ['mount', 'unmount', 'mount']);
      await awaitHooks(session, 'mount');
      return mounter.start();
    }
    await mounter.beginMount();
    await mounter.leaveAtOnce();
    await mounter.enter();
  },
  async 'strict-mode'(mounter, note) {
    await mounter.session.call('setStrictMode', true);
    note('mount, with every effect run, cleaned up and run again');
    await mounter.enter();
  },
  async loading(mounter, note) {
    const { session } = mounter;
    await mounter.prepare();
    await session.call('delayLoads', SLOW_LOAD_MS);
    note(`mount, with loads that take ${SLOW_LOAD_MS} ms`);
    await mounter.beginMount();
    await session.advanceFrames(1);
    note('unmount');
    await mounter.leaveAtOnce();
    await session.call('delayLoads', 0);
    await session.advance(SLOW_LOAD_MS * 1.5);
    note('mount');
    await mounter.enter();
  },
};

async function runTrial(mounter: Mounter, variant: RemountVariant): Promise<RemountTrial> {
  const { context, session } = mounter;
  const broke = await attempt(() => mounter.arrive());
  if (broke) return { upset: variant, broke, loops: [], errors: [], events: [] };
  const earlier = new Set((await errorsOf(session)).map(({ message }) => message));
  const fromMs = session.nowMs;
  const trial: RemountTrial = { upset: variant, loops: [], errors: [], events: [] };
  const note = (label: string) => trial.events.push({ atMs: Math.round(session.nowMs - fromMs), label });
  trial.broke = await attempt(async () => {
    await SCRIPTS[variant](mounter, note);
    trial.visit = await mounter.watch(WATCH_MS);
    note('unmount');
    await mounter.leave();
  });
  for (const { kind, label, stack, count } of (await session.call('countResources')).flat()) {
    if (kind === 'node' && label === '<canvas>') trial.canvas = await context.locate(stack);
    if (kind !== 'loop' && kind !== 'interval') continue;
    trial.loops.push(...Array(count).fill({ label, source: await context.locate(stack) }));
  }
  for (const { message, count, stack } of await errorsOf(session)) {
    if (!earlier.has(message)) trial.errors.push({ message, count, source: await context.locate(stack) });
  }
  if (variant === 'key-held') trial.keyListener = await keyListenerOf(context, session);
  return trial;
}

function visiting<T>(
  context: GatherContext,
  mountSteps: MountSteps,
  game: Knowledge,
  use: (mounter: Mounter) => Promise<T>,
) {
  return context.open({ resources: true }, (session: Session) => use(new Mounter(context, session, mountSteps, game)));
}

export const recordRemounts: Gatherer<'remounts'> = async (context) => {
  const [game, { passage: mountSteps }] = await Promise.all([context.need('gameplay'), context.need('entrance')]);
  if (!mountSteps) return { trials: [] };
  const run = (variant: RemountVariant) => visiting(context, mountSteps, game, (mounter) => runTrial(mounter, variant));
  const plain = run('plain');
  const variants: RemountVariant[] = [
    'instant',
    'loading',
    ...(game.controls.some(({ kind }) => kind === 'hold') ? ['key-held' as const] : []),
  ];
  const strict = plain.then(({ visit }) => (visit?.react ? run('strict-mode') : undefined));
  const [{ cycles }, ...trials] = await Promise.all([context.need('mounts'), plain, ...variants.map(run), strict]);

  const motions = cycles?.visits.map(({ motion }) => motion) ?? [];
  const control =
    staleLooks(motions).length > 0
      ? await visiting(context, mountSteps, game, async (mounter) => {
          await mounter.arrive();
          await mounter.session.advance(ANOTHER_TIME_MS);
          await mounter.enter();
          return (await mounter.watch(Math.min(WATCH_MS, context.settings.playMs))).motion;
        })
      : undefined;
  const stale = control && staleBeyondChance(motions, control);
  return {
    trials: trials.filter((trial) => trial !== undefined),
    loop: await context.locate(motions[0]?.loops[0]?.stack ?? ''),
    survivor: stale && (await visiting(context, mountSteps, game, (mounter) => findSurvivor(mounter, stale.look))),
    control,
  };
};
