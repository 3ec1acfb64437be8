import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Session, SessionOptions } from '../browser/session.ts';
import type { Tabs } from '../browser/tabs.ts';
import type { Settings } from '../model/settings.ts';
import type { Gap, Recordings, ScenarioId } from '../model/trace.ts';
import { SCENARIOS } from '../scenarios/index.ts';
import type { Scenario, Studio } from '../scenarios/scenario.ts';
import type { Target } from '../target/target.ts';
import { Lanes } from './lanes.ts';
import type { RecordOptions } from './record.ts';
import type { Sources } from './sources.ts';

/** More tabs of one game than this mostly wait for the same few results. */
const MAX_LANES = 4;
/** Until this share of the time is used, finishing early matters more than finishing the worthiest first. */
const AMPLE_SHARE = 0.1;
const USER_SCENARIO_STEP_MS = 50;

export interface Crew {
  settings: Settings;
  target: Target;
  tabs: Tabs;
  sources: Sources;
  options: RecordOptions;
  deadlineMs: number;
  /** Gets each recording as it is finished. */
  recordings: Partial<Recordings>;
  notes: string[];
  gaps: Gap[];
  onRecorded(id: ScenarioId): void;
  /** Aborted with the reason why nothing more may be recorded. */
  signal: AbortSignal;
}

/** A user's scenario waits in real time, so game time runs beside it. */
async function runBeside(session: Session, scenario: Promise<void>): Promise<void> {
  let running = true;
  const stop = (): void => {
    running = false;
  };
  scenario.then(stop, stop);
  while (running) await session.advance(USER_SCENARIO_STEP_MS);
  await scenario;
}

/** Returns the studio that each scenario gets. Its `need` gives any scenario's recording, each made once. */
export function openStudio({
  settings,
  target,
  tabs,
  sources,
  options,
  deadlineMs,
  recordings,
  notes,
  gaps,
  signal,
  onRecorded,
}: Crew): (id: ScenarioId) => Studio {
  const lanes = new Lanes(options.lanes ?? Math.min(MAX_LANES, availableParallelism()));
  const order = Object.keys(SCENARIOS);
  const begun = new Map<ScenarioId, Promise<unknown>>();

  async function enter(session: Session): Promise<void> {
    const { scenario } = options;
    if (scenario) await tabs.handOver(session, (page) => runBeside(session, scenario(page)));
  }

  /** A series of absences is loads that follow one another. Begun last, it would end the run on one core. */
  function priorityOf(id: ScenarioId): number {
    const hasAmpleTime = deadlineMs - performance.now() > settings.timeoutMs * (1 - AMPLE_SHARE);
    return id === 'absences' && hasAmpleTime ? -1 : order.indexOf(id);
  }

  function studioFor(id: ScenarioId): Studio {
    const open = <T>(session: SessionOptions, use: (session: Session) => Promise<T>): Promise<T> =>
      lanes.run(priorityOf(id), !!session.alone, () => {
        signal.throwIfAborted();
        return tabs.lend({ ...session, scripts: [...(options.scripts ?? []), ...(session.scripts ?? [])] }, use);
      });
    return {
      settings,
      target,
      need,
      isNeeded: (other) => begun.has(other),
      open,
      enter,
      guided: !!(settings.start || options.scenario),
      async play(sessionOptions, use) {
        const { start, mounts } = await need('gameplay');
        return open(sessionOptions, async (session) => {
          await enter(session);
          if (mounts) await session.call('callMount');
          await session.perform(start);
          // A game that plays by itself may leave its site with no input at all.
          await session.seal();
          return use(session);
        });
      },
      locate: (stack) => sources.locate(stack),
      original: (frame) => sources.original(frame),
      ownCode: (url) => sources.ownCode(url),
      repairs: options.repairs,
      sourceText: sources.text,
      note: (text) => void notes.push(text),
      gap: (reason) => void gaps.push({ scenario: id, reason }),
      remainingMs: () => deadlineMs - performance.now(),
      artifactPath(fileName) {
        const folder = options.artifactDir ?? '.';
        mkdirSync(folder, { recursive: true });
        return join(folder, fileName);
      },
    };
  }

  async function make<Id extends ScenarioId>(id: Id): Promise<Recordings[Id]> {
    const recording = options.known?.[id] ?? (await (SCENARIOS[id] as Scenario<Id>)(studioFor(id)));
    if (!signal.aborted) recordings[id] = recording;
    onRecorded(id);
    return recording as Recordings[Id];
  }

  function need<Id extends ScenarioId>(id: Id): Promise<Recordings[Id]> {
    if (!begun.has(id)) begun.set(id, make(id));
    return begun.get(id) as Promise<Recordings[Id]>;
  }
  return studioFor;
}
