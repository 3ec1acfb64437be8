import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Session, SessionOptions } from '../../browser/session.ts';
import type { Tabs } from '../../browser/tabs.ts';
import type { GatherContext, Gatherer } from '../../gather/gatherer.ts';
import { GATHERERS } from '../../gather/index.ts';
import { elsewhere, enterBy, entryMsFor } from '../../gather/recorded/enter.ts';
import { timeRecording } from '../../gather/recorded/timed-play.ts';
import { hasCode, messageOf } from '../../model/errors.ts';
import type { Settings } from '../../model/settings.ts';
import type { Gap, RecordingId, Recordings } from '../../model/trace.ts';
import type { Target } from '../../target/target.ts';
import type { Sources } from '../sources/sources.ts';
import type { RecordOptions } from './record-options.ts';
import { Semaphore } from './semaphore.ts';

/** More tabs of one game than this mostly wait for the same few results. */
const MAX_PARALLEL_SESSIONS = 4;
/** Until this share of the time is used, finishing early matters more than finishing the worthiest first. */
const AMPLE_SHARE = 0.1;
const USER_SCENARIO_STEP_MS = 50;

export interface RunState {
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
  onRecorded(id: RecordingId): void;
  /** Aborted with the reason why nothing more may be recorded. */
  signal: AbortSignal;
  /** Rejects with that reason. */
  stopped: Promise<never>;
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

/** Returns the context that each gatherer gets. Its `need` gives any recording, each made once. */
export function createContexts({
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
  stopped,
  onRecorded,
}: RunState): (id: RecordingId) => GatherContext {
  const parallelSessions = new Semaphore(
    options.parallelSessions ?? (options.window ? 1 : Math.min(MAX_PARALLEL_SESSIONS, availableParallelism())),
  );
  const order = Object.keys(GATHERERS);
  const begun = new Map<RecordingId, Promise<unknown>>();

  const optionsOf = new WeakMap<Session, SessionOptions>();
  const { recording } = settings;
  const conditions: SessionOptions = {
    ...(recording && { seed: recording.seed, epochMs: recording.epochMs }),
    ...(options.window && { paint: true }),
  };

  /** A series of absences is loads that follow one another. Begun last, it would end the run on one core. */
  function priorityOf(id: RecordingId): number {
    const hasAmpleTime = deadlineMs - performance.now() > settings.timeoutMs * (1 - AMPLE_SHARE);
    return id === 'absences' && hasAmpleTime ? -1 : order.indexOf(id);
  }

  /** A context with `fromMs` begins its play at that moment of the recording. */
  function contextFor(id: RecordingId, fromMs?: number): GatherContext {
    async function enter(session: Session): Promise<void> {
      const { scenario } = options;
      if (scenario) await tabs.handOver(session, (page) => runBeside(session, scenario(page)));
      if (!recording) return;
      const untilMs = fromMs ?? entryMsFor(id, recording, settings);
      await enterBy(recording, untilMs, session, optionsOf.get(session) ?? {}, settings.rates[0] as number);
    }
    const needHere = (async (other: RecordingId) =>
      other === 'gameplay' && fromMs !== undefined
        ? elsewhere(await need(other))
        : need(other)) as GatherContext['need'];
    const lend: GatherContext['open'] = (session, use) =>
      parallelSessions.run(priorityOf(id), !!session.alone, () => {
        signal.throwIfAborted();
        const scripts = [...(options.scripts ?? []), ...(session.scripts ?? [])];
        return tabs.lend({ ...conditions, ...session, scripts }, (lent) => {
          optionsOf.set(lent, session);
          return use(lent);
        });
      });
    const open: GatherContext['open'] = (session, use) => Promise.race([lend(session, use), stopped]);
    return {
      settings,
      target,
      need: needHere,
      isNeeded: (other) => begun.has(other),
      open,
      enter,
      guided: !!(settings.start || options.scenario || recording),
      async play(sessionOptions, use) {
        const { start, mounts } = await needHere('gameplay');
        return open(sessionOptions, async (session) => {
          await enter(session);
          if (mounts) await session.call('callMount');
          await session.perform(start);
          // A game that plays by itself may leave its site with no input at all.
          await session.blockWrites();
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

  const gatherers: typeof GATHERERS = {
    ...GATHERERS,
    ...(recording && {
      timedPlay: (context) => timeRecording(context, recording, (atMs) => contextFor('timedPlay', atMs)),
    }),
  };

  async function make<Id extends RecordingId>(id: Id): Promise<Recordings[Id]> {
    const made = options.known?.[id] ?? (await (gatherers[id] as Gatherer<Id>)(contextFor(id)));
    const isCutShort = hasCode(signal.reason, 'timeout');
    if (isCutShort) gaps.push({ scenario: id, reason: messageOf(signal.reason) });
    if (isCutShort || !signal.aborted) recordings[id] = made;
    onRecorded(id);
    return made as Recordings[Id];
  }

  function need<Id extends RecordingId>(id: Id): Promise<Recordings[Id]> {
    if (!begun.has(id)) begun.set(id, make(id));
    return begun.get(id) as Promise<Recordings[Id]>;
  }
  return contextFor;
}
