import { type Assessed, assess, type Criteria, differs, wouldFail, Z } from '../../analysis/timing/assess.ts';
import { sampleOf } from '../../analysis/timing/sample.ts';
import { formatClock, markedMs, type PlayRecording } from '../../model/play-recording.ts';
import { mulberry32 } from '../../model/random.ts';
import type { RecordedInput } from '../../model/recorded-input.ts';
import { WINDOW, type WindowPair } from '../../model/recordings/timed-play.ts';
import { Replay } from '../../play/recording/replay.ts';
import { follow } from '../../play/script.ts';
import { STRETCH_MS } from '../../play/switcher.ts';
import { Budget } from '../budget.ts';
import type { GatherContext } from '../gatherer.ts';
import { furthestOf } from '../timed-play/pursuit.ts';

/** A game soon goes another way at another rate, so each load compares only this many pairs of windows. */
const PAIRS_A_LOAD = 8;
/** What lasts only a few seconds must not be halved between two loads. */
const OVERLAP = 3;
const TIME_SHARE = 0.5;
const DETAIL = { gauges: true, minGapMs: 13 };

/** Gameplay that seems to depend on the rate, and the moment of the recording at which it came up. */
export interface Lead {
  signal: Assessed;
  atMs: number;
}

const isPlayers = ({ action }: RecordedInput): boolean => action.kind !== 'rate' && action.kind !== 'tab';

/** Replays up to `fromMs` as it was played, and from there on switches rates under the person's inputs. */
function compareFrom(context: GatherContext, recording: PlayRecording, fromMs: number): Promise<WindowPair[]> {
  const { rates } = context.settings;
  const [referenceHz, rateHz] = [rates[0] as number, furthestOf(rates)];
  return context.open({}, async (session) => {
    const replay = new Replay(session, recording);
    const random = mulberry32(Math.round(fromMs) + 1);
    const setRate = (toHz: number) => () => session.call('setRate', toHz, Math.floor(random() * 2 ** 31));
    await replay.playUntil(fromMs);
    await session.call('setVisibility', 'visible');
    await session.call('setDetail', DETAIL);
    await session.call('watch', true);
    const windows: WindowPair[] = [];
    for (let count = 0; count < PAIRS_A_LOAD; count++) {
      const isFirst = random() < 0.5;
      const switches = (isFirst ? [rateHz, referenceHz] : [referenceHz, rateHz]).map((toHz, part) => ({
        atMs: (part * STRETCH_MS) / 2,
        act: setRate(toHz),
      }));
      await follow(session, [...switches, ...replay.cuesUntil(replay.nowMs + STRETCH_MS, isPlayers)], STRETCH_MS);
      const motion = await session.takeMotion();
      if (motion.endedMs !== undefined) break;
      const sample = sampleOf(motion, WINDOW.cellMs, 2 * WINDOW.cells);
      windows.push({ referenceHz, rateHz, isFirst, sample, heading: { x: 0, y: 0 } });
    }
    return windows;
  });
}

/** Compares rates all along a recording, and returns what is worth a closer look, the clearest first. */
export async function sweep(context: GatherContext, recording: PlayRecording, criteria: Criteria): Promise<Lead[]> {
  const budget = new Budget(context, TIME_SHARE);
  const stepMs = (PAIRS_A_LOAD - OVERLAP) * STRETCH_MS;
  const firstMs = Math.max(markedMs(recording, 'play') ?? 0, recording.auditedMs ?? 0);
  const leads: Lead[] = [];
  for (let fromMs = firstMs; fromMs < recording.durationMs; fromMs += stepMs) {
    if (!budget.allows(`the recording from ${formatClock(fromMs)} on`)) break;
    const windows = await compareFrom(context, recording, fromMs);
    const off = assess({ windows, actions: [], playedMs: windows.length * STRETCH_MS }, criteria).filter(
      (signal) => differs(signal, criteria) && wouldFail(signal, criteria) && signal.z >= Z.promising,
    );
    for (const signal of off) {
      const order = windows.findIndex(({ sample }) =>
        [...sample.entities, ...sample.gauges, ...sample.events].some(({ look }) => signal.looks.includes(look)),
      );
      // It may have come up at the very end of that stretch.
      leads.push({ signal, atMs: fromMs + (order + 1) * STRETCH_MS });
    }
  }
  return leads.sort((a, b) => b.signal.z - a.signal.z);
}
