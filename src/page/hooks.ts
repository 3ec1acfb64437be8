import { emptyTally, HOOKS, type Remedy, type SiteCalls, type Tally } from '../model/calls/sites.ts';
import type { Realm } from './realm.ts';

/** Engines smooth dt over some ten frames, so these are not tallied after a change of rate. */
const SETTLING_FRAMES = 12;
/** Runs that are further apart are not those of a loop. */
const MAX_GAP_MS = 110;
/** A loop that waits for a counter which is held back would never end. */
const MAX_HELD = 1e6;
/** A loop over thousands of tiles or particles has shown its numbers after this many. */
const MAX_WEIGHED = 24;
/** As logarithms: two frames differ in length, and a number is the same in both, or changes as their lengths do. */
const UNEVEN = { apart: 0.8, alike: 0.25 };

class State {
  readonly tallies = new Map<number, Tally>();
  remedy: Remedy | undefined;
  /** That of the present run. */
  tally = emptyTally(0, 0);
  ranMs = NaN;
  ranFrame = NaN;
  gapMs = NaN;
  /** How many frames in a row it ran in before this one. */
  streak = 0;
  /** In this run, the last and the one before. */
  calls = 0;
  lastCalls = 0;
  earlierCalls = 0;
  weighed = 0;
  wasTrue = false;
  /** What it adds to, now and at its first step of the last run, and that step, its number and the time that it stood for. */
  base = NaN;
  lastBase = NaN;
  lastStep = NaN;
  lastSize = NaN;
  lastGapMs = NaN;
  lastChange = NaN;
  earlierGapMs = NaN;
  valuedFrame = NaN;
  valuedMs = NaN;
}

const isAlike = (a: number, b: number): boolean => Math.abs(Math.log(a / b)) < UNEVEN.alike;

/** The hooks that instrumented code calls. They tally what each site does, and apply its remedy. */
export function installHooks({ clock, options }: Realm): SiteCalls & { setRate(rateHz: number): void } {
  let states: State[] = [];
  const framesAt = new Map<number, number>();
  const callers: number[] = [];
  let { rateHz } = options;
  let referenceHz = rateHz;
  let [frames, order, held, owed] = [SETTLING_FRAMES, 0, 0, 0];
  /** How many frames of the reference rate have begun since the last frame. */
  let due = 1;
  /** Until the first remedies are set, a game that builds its sounds or its level pays little for the hooks. */
  let isOn = false;
  const unkept = emptyTally(0, 0);

  const stateOf = (site: number): State => (states[site] ??= new State());

  function beginRun(site: number, state: State): void {
    state.gapMs = clock.nowMs - state.ranMs;
    state.ranMs = clock.nowMs;
    state.earlierCalls = state.lastCalls;
    state.lastCalls = state.calls;
    state.calls = state.weighed = 0;
    if (frames >= SETTLING_FRAMES && !state.tallies.has(rateHz))
      state.tallies.set(rateHz, { ...emptyTally(site, rateHz), order, root: callers[0] ?? site });
    state.tally = frames < SETTLING_FRAMES ? unkept : (state.tallies.get(rateHz) as Tally);
    state.tally.runs++;
    state.streak = state.ranFrame === frames - 1 ? state.streak + 1 : 0;
    if (state.streak > 0) state.tally.unbroken++;
    state.ranFrame = frames;
  }

  /** Counts a call. */
  function meet(site: number): State {
    const state = stateOf(site);
    if (state.ranMs !== clock.nowMs) beginRun(site, state);
    state.calls++;
    state.tally.calls++;
    order++;
    return state;
  }

  /** Sets a run's first number against that of the frame before. */
  function weighFirst(state: State, size: number, moves: number): void {
    const { tally, gapMs, lastGapMs } = state;
    const isFlowing = state.valuedFrame === frames - 1;
    tally.valuedRuns++;
    if (isFlowing) tally.flowing++;
    else if (clock.nowMs - state.valuedMs < MAX_GAP_MS) tally.skipping++;
    if (gapMs < MAX_GAP_MS) {
      tally.passed += size;
      tally.passedMs += gapMs;
    }
    const change = state.base - state.lastBase;
    if (Math.abs(change) > 0) tally.varied++;
    if (Math.abs(Math.abs(change) / state.lastStep - 1) < 0.01) tally.fed++;
    if (
      isFlowing &&
      state.streak > 1 &&
      Math.max(gapMs, lastGapMs) < MAX_GAP_MS &&
      Math.abs(Math.log(gapMs / lastGapMs)) > UNEVEN.apart
    ) {
      tally.uneven++;
      const isSameSize = isAlike(size, state.lastSize);
      const isSameCount = isAlike(state.lastCalls, state.earlierCalls);
      if (isSameSize && isSameCount) tally.steady++;
      // A long frame may also be cut into more steps.
      else if (isSameSize || isAlike(size / gapMs, state.lastSize / lastGapMs)) tally.timed++;
      // Gravity may act there too, before the step or after it. What it adds goes with that frame's length.
      const leavesStep = (nowMs: number, thenMs: number): boolean =>
        isAlike(Math.abs((change * thenMs - state.lastChange * nowMs) / (thenMs - nowMs)), state.lastStep);
      const keepsStep =
        isAlike(change, state.lastChange) || leavesStep(gapMs, lastGapMs) || leavesStep(lastGapMs, state.earlierGapMs);
      // What builds up changes in every frame. The `column` of `column + 1` changes by that much too, but only now and then.
      if (keepsStep && change * state.lastChange !== 0) tally.followed++;
    }
    state.valuedFrame = frames;
    state.valuedMs = clock.nowMs;
    state.lastBase = state.base;
    state.lastStep = moves;
    state.lastSize = size;
    state.earlierGapMs = lastGapMs;
    state.lastGapMs = gapMs;
    state.lastChange = change;
  }

  /** `moves` is by how much the number changes what it is applied to. */
  function weigh(state: State, size: number, moves: number): void {
    if (!(size > 0 && size < Infinity)) return;
    const { tally } = state;
    if (size > tally.largest) tally.largest = size;
    if (state.weighed >= MAX_WEIGHED) return;
    tally.values++;
    tally.logSum += Math.log(size);
    if (state.weighed++ === 0) weighFirst(state, size, moves);
  }

  const timesOf = ({ remedy }: State): number => (remedy?.how !== 'pace' || (due === 0 && ++held > MAX_HELD) ? 1 : due);

  function remedied(state: State, value: number): number {
    const { remedy, gapMs } = state;
    if (remedy?.how === 'clamp') return Math.sign(value) * Math.min(Math.abs(value), remedy.most);
    if (remedy?.how === 'retime') return gapMs < MAX_GAP_MS ? Math.sign(value) * gapMs * remedy.perMs : value;
    return value * timesOf(state);
  }

  function step(site: number, value: unknown): unknown {
    if (!isOn || typeof value !== 'number') return value;
    const state = meet(site);
    const size = Math.abs(value);
    weigh(state, size, size);
    return state.remedy ? remedied(state, value) : value;
  }

  function base(site: number, value: unknown): unknown {
    if (isOn && typeof value === 'number') stateOf(site).base = value;
    return value;
  }

  function into(site: number, receiver?: unknown): State {
    const state = meet(site);
    if (state.tally.calls === 1)
      state.tally.isNative = Array.isArray(receiver) || Symbol.toStringTag in Object(receiver);
    callers.push(site);
    return state;
  }

  const hooks = {
    base,
    step,
    factor(site: number, value: unknown): unknown {
      if (!isOn || typeof value !== 'number' || value <= 0) return value;
      const state = meet(site);
      weigh(state, Math.abs(Math.log(value)), Math.abs(state.base * (1 - value)));
      // Unlike a step, a factor that acts in some frames only leaves a speed above its usual one in between.
      return state.remedy ? value ** (referenceHz / rateHz) : value;
    },
    test(site: number, value: unknown): unknown {
      if (!isOn) return value;
      const state = meet(site);
      if (value) state.tally.trues++;
      if (!!value !== state.wasTrue) state.tally.flips++;
      state.wasTrue = !!value;
      const { remedy, ranMs, gapMs } = state;
      if (remedy?.how !== 'limit') return remedy?.how === 'pace' && timesOf(state) === 0 ? remedy.idle : value;
      const isDue = Math.floor(ranMs * remedy.perMs) !== Math.floor((ranMs - gapMs) * remedy.perMs);
      return rateHz === referenceHz ? value : isDue === remedy.value;
    },
    /** Before a call whose value is used, and before one that may be left out. */
    into: (site: number, receiver?: unknown): unknown => !isOn || into(site, receiver),
    enter: (site: number, receiver?: unknown): boolean => !isOn || timesOf(into(site, receiver)) > 0,
    leave(value: unknown): unknown {
      if (isOn) callers.pop();
      return value;
    },
    /** The call that led to the running function, from within `depth` calls of that function's own. */
    caller: (site: number, depth: number): number => callers[callers.length - 1 - depth] ?? site,
    pass: (value: unknown): unknown => value,
  };

  if (options.hooks) {
    Object.defineProperty(globalThis, HOOKS, { value: hooks, configurable: true });
    clock.beforeTask.push(() => {
      // What a throw left behind.
      callers.length = 0;
    });
    clock.beforeFrame.push(() => {
      owed += referenceHz / rateHz;
      due = Math.floor(owed);
      owed -= due;
      [order, held] = [0, 0];
      if (++frames >= SETTLING_FRAMES) framesAt.set(rateHz, (framesAt.get(rateHz) ?? 0) + 1);
    });
  }
  return {
    setRate(newHz) {
      if (newHz !== rateHz) [rateHz, frames, owed] = [newHz, 0, 0.5];
    },
    setRemedies(remedies, newHz) {
      [states, referenceHz, isOn] = [[], newHz, true];
      framesAt.clear();
      for (const remedy of remedies) stateOf(remedy.site).remedy = remedy;
    },
    tallies: () =>
      states.flatMap(({ tallies }) =>
        [...tallies.values()].map((each) => ({ ...each, frames: framesAt.get(each.rateHz) ?? 0 })),
      ),
  };
}
