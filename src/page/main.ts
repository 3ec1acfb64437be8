import {
  FIRST_READING_MS,
  PAGE_KEY,
  type PageApi,
  type PageCalls,
  type PageOptions,
  UNEVEN_BEATS,
} from '../model/page-api.ts';
import { installChildContexts } from './child-contexts.ts';
import { installAnimations } from './clock/animations.ts';
import { Clock } from './clock/clock.ts';
import { installSeededRandom } from './clock/seeded-random.ts';
import { installTime } from './clock/time.ts';
import { installTimers } from './clock/timers.ts';
import { installVisibility } from './clock/visibility.ts';
import { installCost } from './cost/index.ts';
import { Driver } from './driver.ts';
import { installErrorLog } from './error-log.ts';
import { installGuards } from './guards.ts';
import { installHooks } from './hooks.ts';
import { liveCalls, refuseTextDrags } from './live/calls.ts';
import { installRecorder } from './live/index.ts';
import { MicrotaskScheduler } from './microtask-scheduler.ts';
import { isWorker, listen, report, toJson } from './natives.ts';
import { captureStack } from './patch.ts';
import { PendingIo, watchPendingIo } from './pending-io.ts';
import { pressKey } from './press-key.ts';
import { installProbes } from './probes/index.ts';
import { watchListeners } from './probes/listener-types.ts';
import type { Realm } from './realm.ts';
import { installResources } from './resources/index.ts';
import { installSound } from './sound/index.ts';

/** The session wraps this bundle in a function that takes the options. */
declare const LOOP_AUDIT_OPTIONS: PageOptions;

/** Game times that differ by less do so by rounding. */
const SAME_TIME_MS = 1e-3;

function install(options: PageOptions): PageApi {
  const pendingIo = new PendingIo();
  const microtasks = new MicrotaskScheduler();
  const settle = (): Promise<void> | undefined => (pendingIo.busy ? pendingIo.settle() : undefined);
  const clock = new Clock({
    yield: (nowMs) => microtasks.next(nowMs).then(settle),
    report,
    stack: captureStack,
  });
  clock.nowMs = FIRST_READING_MS;
  const realm: Realm = {
    options,
    clock,
    isWorker,
    listen,
    waitFor: (promise, limitMs) => pendingIo.add(promise, limitMs),
  };

  const contexts = installChildContexts(realm, (order) =>
    order.type === 'tick' ? driver.tick(order.timeMs, order.frame).then(hasReadBack) : callAll(order.name, order.args),
  );
  const reportToRecorder = options.live && !isWorker ? installRecorder(contexts, clock, pendingIo) : undefined;
  refuseTextDrags();
  const listeners = watchListeners();
  const animations = isWorker ? undefined : installAnimations(realm, listeners.types);
  const driver = new Driver(realm, pendingIo, microtasks, contexts, animations);
  installTimers(clock);
  installTime(clock, options.epochMs);
  watchPendingIo(pendingIo);
  const showVisibility = isWorker ? undefined : installVisibility(clock);
  const guards = installGuards(realm);
  const probes = installProbes(realm, { contexts, guards, listeners, animations });
  driver.afterTick = probes.flush;
  driver.beforeLiveTick = reportToRecorder && ((tickMs) => reportToRecorder({ tickMs }));
  const hasReadBack = (): boolean => probes.rasterPolicy.readBack || driver.readBackBelow;

  const hooks = installHooks(realm);

  const calls = {
    ...hooks,
    setRate(rateHz, jitterSeed, isUneven) {
      driver.setRate(rateHz, jitterSeed, isUneven);
      hooks.setRate(isUneven ? rateHz / UNEVEN_BEATS.mean : rateHz);
    },
    reseed: installSeededRandom(options.seed),
    setVisibility(visibility) {
      driver.setVisibility(visibility);
      showVisibility?.(visibility);
    },
    hitch(durationMs) {
      clock.nowMs += durationMs;
    },
    blockWrites: guards.blockWrites,
    forget: guards.forget,
    setPaint: (paint) => probes.rasterPolicy.setPaint(paint),
    errors: installErrorLog(realm),
    now: () => clock.nowMs,
    scheduled: () => clock.pending().map(({ kind, generation, stack }) => ({ kind, generation, stack })),
    ...probes.calls,
    ...liveCalls(contexts),
    ...installSound(realm),
    ...installCost(realm),
    ...(options.resources ? installResources(realm) : ({} as ReturnType<typeof installResources>)),
  } satisfies PageCalls;

  async function callAll(name: string, args: unknown[]): Promise<unknown[]> {
    const own = await Reflect.apply(calls[name as keyof PageCalls], calls, args);
    return [own ?? null, ...(await contexts.call(name, args))];
  }

  let interrupted = false;
  let lastCall: Promise<unknown> = Promise.resolve();
  return {
    interrupt() {
      interrupted = true;
    },
    async advance(durationMs, maxFrames, actions = []) {
      const fromMs = clock.nowMs;
      interrupted = false;
      const isStopped = (): boolean => guards.leaving || interrupted;
      const progress = { frames: 0, done: 0, isKeyDue: false };
      await driver.catchUp();
      for (const action of [...actions.filter(({ atMs }) => atMs <= durationMs + SAME_TIME_MS), undefined]) {
        const aheadMs = (): number => fromMs + (action?.atMs ?? durationMs) - clock.nowMs;
        if (!action || aheadMs() > SAME_TIME_MS)
          progress.frames += await driver.advance(aheadMs(), maxFrames - progress.frames, isStopped);
        if (!action || aheadMs() > SAME_TIME_MS || isStopped()) break;
        if ('call' in action) await callAll(action.call, action.args);
        else progress.isKeyDue = action.needsBrowser || !pressKey(action.key);
        if (progress.isKeyDue) break;
        progress.done++;
        await microtasks.next(clock.nowMs).then(settle);
      }
      return { ...progress, elapsedMs: clock.nowMs - fromMs, readBack: hasReadBack() };
    },
    call(name, args) {
      // A frame or worker takes one order at a time.
      const answer = lastCall.then(() => callAll(name, args)).then(toJson);
      lastCall = answer.catch(() => {});
      return answer;
    },
    closures: probes.state.closures,
    addRoots: probes.state.addRoots,
  };
}

const key = Symbol.for(PAGE_KEY);
// A frame keeps its window, and so its runtime, when its first blank document is replaced by one of the same origin.
if (!(key in globalThis)) Object.defineProperty(globalThis, key, { value: install(LOOP_AUDIT_OPTIONS) });
