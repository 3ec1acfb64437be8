import { HOOKS, type Remedy, type SiteCalls, type Tally } from '../model/calls/sites.ts';
import type { Realm } from './realm.ts';

/** Engines smooth dt over some ten frames, so these are not tallied after a change of rate. */
const SETTLING_FRAMES = 12;
/** Runs that are further apart are not those of a loop. */
const MAX_GAP_MS = 110;
/** A loop that waits for a counter which is held back would never end. */
const MAX_HELD = 1e6;

interface State {
  tallies: Map<number, Tally>;
  remedy?: Remedy;
  ranMs: number;
  ranFrame: number;
  gapMs: number;
  /** What it adds to, now and at its first step of the last run, and that step. */
  base: number;
  lastBase: number;
  lastStep: number;
  valuedMs: number;
  valuedFrame: number;
}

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
  const unkept = {} as Tally;
  let tally = unkept;

  const stateOf = (site: number): State =>
    (states[site] ??= {
      tallies: new Map(),
      ranMs: NaN,
      ranFrame: NaN,
      gapMs: NaN,
      base: NaN,
      lastBase: NaN,
      lastStep: NaN,
      valuedMs: NaN,
      valuedFrame: NaN,
    });

  /** Counts a call, and leaves `tally` at the site's. */
  function meet(site: number): State {
    const state = stateOf(site);
    const isNewRun = state.ranMs !== clock.nowMs;
    if (isNewRun) [state.gapMs, state.ranMs] = [clock.nowMs - state.ranMs, clock.nowMs];
    tally = frames < SETTLING_FRAMES ? unkept : (state.tallies.get(rateHz) ?? begin(site, state));
    tally.calls++;
    if (isNewRun) tally.runs++;
    if (isNewRun && state.ranFrame === frames - 1) tally.unbroken++;
    state.ranFrame = frames;
    order++;
    return state;
  }

  function begin(site: number, { tallies }: State): Tally {
    const counts = {
      calls: 0,
      runs: 0,
      unbroken: 0,
      values: 0,
      valuedRuns: 0,
      flowing: 0,
      logSum: 0,
      largest: 0,
      passed: 0,
      passedMs: 0,
      varied: 0,
      fed: 0,
      trues: 0,
    };
    const made = { site, rateHz, frames: 0, order, root: callers[0] ?? site, isNative: false, ...counts };
    tallies.set(rateHz, made);
    return made;
  }

  /** `moves` is by how much the number changes what it is applied to. */
  function weigh(state: State, size: number, moves = size): void {
    if (!(size > 0 && size < Infinity)) return;
    tally.values++;
    tally.logSum += Math.log(size);
    if (size > tally.largest) tally.largest = size;
    if (state.valuedMs === clock.nowMs) return;
    tally.valuedRuns++;
    if (state.valuedFrame === frames - 1) tally.flowing++;
    [state.valuedMs, state.valuedFrame] = [clock.nowMs, frames];
    if (state.gapMs < MAX_GAP_MS) {
      tally.passed += size;
      tally.passedMs += state.gapMs;
    }
    const change = Math.abs(state.base - state.lastBase);
    if (change > 0) tally.varied++;
    if (Math.abs(change / state.lastStep - 1) < 0.01) tally.fed++;
    [state.lastBase, state.lastStep] = [state.base, moves];
  }

  const timesOf = ({ remedy }: State): number => (remedy?.how !== 'pace' || (due === 0 && ++held > MAX_HELD) ? 1 : due);

  function step(site: number, value: unknown): unknown {
    if (typeof value !== 'number') return value;
    const state = meet(site);
    weigh(state, Math.abs(value));
    const { remedy, gapMs } = state;
    if (remedy?.how === 'clamp') return Math.sign(value) * Math.min(Math.abs(value), remedy.most);
    if (remedy?.how === 'retime') return gapMs < MAX_GAP_MS ? Math.sign(value) * gapMs * remedy.perMs : value;
    return value * timesOf(state);
  }

  function base(site: number, value: unknown): unknown {
    if (typeof value === 'number') stateOf(site).base = value;
    return value;
  }

  function into(site: number, receiver?: unknown): State {
    const state = meet(site);
    if (tally.calls === 1) tally.isNative = Array.isArray(receiver) || Symbol.toStringTag in Object(receiver);
    callers.push(site);
    return state;
  }

  const hooks = {
    base,
    step,
    factor(site: number, value: unknown): unknown {
      if (typeof value !== 'number' || value <= 0) return value;
      const state = meet(site);
      weigh(state, Math.abs(Math.log(value)), Math.abs(state.base * (1 - value)));
      // Unlike a step, a factor that acts in some frames only leaves a speed above its usual one in between.
      return state.remedy ? value ** (referenceHz / rateHz) : value;
    },
    test(site: number, value: unknown): unknown {
      const state = meet(site);
      const { remedy, ranMs, gapMs } = state;
      if (value) tally.trues++;
      if (remedy?.how !== 'limit') return remedy?.how === 'pace' && timesOf(state) === 0 ? remedy.idle : value;
      const isDue = Math.floor(ranMs * remedy.perMs) !== Math.floor((ranMs - gapMs) * remedy.perMs);
      return rateHz === referenceHz ? value : isDue === remedy.value;
    },
    /** Before a call whose value is used, and before one that may be left out. */
    into,
    enter: (site: number, receiver?: unknown): boolean => timesOf(into(site, receiver)) > 0,
    leave(value: unknown): unknown {
      callers.pop();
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
      [states, referenceHz] = [[], newHz];
      framesAt.clear();
      for (const remedy of remedies) stateOf(remedy.site).remedy = remedy;
    },
    tallies: () =>
      states.flatMap(({ tallies }) =>
        [...tallies.values()].map((each) => ({ ...each, frames: framesAt.get(each.rateHz) ?? 0 })),
      ),
  };
}
