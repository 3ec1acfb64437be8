import { FIRST_READING_MS, PAGE_KEY, type PageApi, type PageCalls, type PageOptions } from '../model/page-api.ts';
import { installAnimations } from './clock/animations.ts';
import { installChance } from './clock/chance.ts';
import { Clock } from './clock/clock.ts';
import { installPresence } from './clock/presence.ts';
import { installTime } from './clock/time.ts';
import { installTimers } from './clock/timers.ts';
import { installCost } from './cost/index.ts';
import { Driver } from './driver.ts';
import { installErrorLog } from './error-log.ts';
import { installFamily } from './family.ts';
import { installGuards } from './guards.ts';
import { installHooks } from './hooks.ts';
import { installLedger } from './ledger/index.ts';
import { liveCalls, refuseTextDrags } from './live/calls.ts';
import { installRecorder } from './live/index.ts';
import { isWorker, listen, report, toJson } from './natives.ts';
import { captureStack } from './patch.ts';
import { installProbes } from './probes/index.ts';
import { watchListeners } from './probes/listeners.ts';
import { RealWork, watchRealWork } from './real-work.ts';
import type { Realm } from './realm.ts';
import { installSound } from './sound/index.ts';
import { Turns } from './turns.ts';

/** The session wraps this bundle in a function that takes the options. */
declare const LOOP_AUDIT_OPTIONS: PageOptions;

function install(options: PageOptions): PageApi {
  const work = new RealWork();
  const turns = new Turns();
  const settle = (): Promise<void> | undefined => (work.busy ? work.settle() : undefined);
  const clock = new Clock({
    yield: (nowMs) => turns.next(nowMs).then(settle),
    report,
    stack: captureStack,
  });
  clock.nowMs = FIRST_READING_MS;
  const realm: Realm = { options, clock, isWorker, listen, waitFor: (promise, limitMs) => work.add(promise, limitMs) };

  const family = installFamily(realm, (order) =>
    order.type === 'tick' ? driver.tick(order.timeMs, order.frame).then(hasReadBack) : callAll(order.name, order.args),
  );
  const tellRecorder = options.live && !isWorker ? installRecorder(family, clock, work) : undefined;
  refuseTextDrags();
  const listeners = watchListeners();
  const animations = isWorker ? undefined : installAnimations(realm, listeners.types);
  const driver = new Driver(realm, work, turns, family, animations);
  installTimers(clock);
  installTime(clock, options.epochMs);
  watchRealWork(work);
  const showPresence = isWorker ? undefined : installPresence(clock);
  const guards = installGuards(realm);
  const probes = installProbes(realm, { family, guards, listeners, animations });
  driver.afterTick = probes.flush;
  driver.beforeLiveTick = tellRecorder && ((tickMs) => tellRecorder({ tickMs }));
  const hasReadBack = (): boolean => probes.easel.readBack || driver.readBackBelow;

  const hooks = installHooks(realm);

  const calls = {
    ...hooks,
    setRate(rateHz, jitterSeed) {
      driver.setRate(rateHz, jitterSeed);
      hooks.setRate(rateHz);
    },
    reseed: installChance(options.seed),
    setPresence(presence) {
      driver.setPresence(presence);
      showPresence?.(presence);
    },
    hitch(durationMs) {
      clock.nowMs += durationMs;
    },
    seal: guards.seal,
    forget: guards.forget,
    setPaint: (paint) => probes.easel.setPaint(paint),
    errors: installErrorLog(realm),
    now: () => clock.nowMs,
    scheduled: () => clock.pending().map(({ kind, generation, stack }) => ({ kind, generation, stack })),
    ...probes.calls,
    ...liveCalls(family),
    ...installSound(realm),
    ...installCost(realm),
    ...(options.ledger ? installLedger(realm) : ({} as ReturnType<typeof installLedger>)),
  } satisfies PageCalls;

  async function callAll(name: string, args: unknown[]): Promise<unknown[]> {
    const own = await Reflect.apply(calls[name as keyof PageCalls], calls, args);
    return [own ?? null, ...(await family.call(name, args))];
  }

  let interrupted = false;
  let lastCall: Promise<unknown> = Promise.resolve();
  return {
    interrupt() {
      interrupted = true;
    },
    async advance(durationMs, maxFrames) {
      const fromMs = clock.nowMs;
      interrupted = false;
      const frames = await driver.advance(durationMs, maxFrames, () => guards.leaving || interrupted);
      return { elapsedMs: clock.nowMs - fromMs, frames, leaving: guards.leaving, readBack: hasReadBack() };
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
