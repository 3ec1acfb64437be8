import { setTimeout } from 'node:timers/promises';
import type { HostOptions } from '../../browser/host.ts';
import { ignoreFailure } from '../../browser/ignore-failure.ts';
import { browserFor, launchHost } from '../../browser/launch.ts';
import type { Network } from '../../browser/network.ts';
import { openNetwork } from '../../browser/open-network.ts';
import { Tabs } from '../../browser/tabs.ts';
import { AuditError, hasCode, messageOf } from '../../model/errors.ts';
import type { Progress } from '../../model/progress.ts';
import type { Settings } from '../../model/settings.ts';
import { FORMAT_VERSION, type RecordingId, type Trace } from '../../model/trace.ts';
import { openTarget } from '../../target/open-target.ts';
import { nameOf, parseTarget } from '../../target/parse-target.ts';
import { Sources } from '../sources/sources.ts';
import { beginChecks } from './checks.ts';
import { createContexts } from './gather-context.ts';
import { watchLimits } from './limits.ts';
import type { RecordOptions } from './record-options.ts';
import { describeReplay } from './replay-text.ts';

export type { Progress };

/** At the time limit, gatherers lose their sessions, and have this long to return what they have. */
const WRAP_UP_MS = 1000;

/** A stranger's code does not run without the sandbox, unless the user says so. */
export async function sandboxFor(
  target: string,
  network: Network,
  { listed }: RecordOptions,
): Promise<HostOptions['sandbox']> {
  const isStrangers = listed || parseTarget(target).kind === 'zip' || (await network.isTargetPublic());
  return isStrangers ? 'required' : 'preferred';
}

async function recordInto(
  trace: Trace,
  asked: RecordingId[],
  options: RecordOptions,
  cleanUps: (() => unknown)[],
): Promise<void> {
  const { settings } = trace;
  trace.name = nameOf(parseTarget(trace.target));
  // A first run may download a browser, which is not the game's time.
  const browserPath = options.host ? undefined : await browserFor(options);
  const limits = watchLimits(settings.timeoutMs, options.signal);
  const { signal, deadlineMs } = limits;
  cleanUps.push(limits.release);
  const target = await openTarget(trace.target, signal);
  cleanUps.push(target.close);
  const network = await openNetwork(target, settings, options);
  cleanUps.push(network.close);
  const host =
    options.host ??
    (await launchHost({
      ...options,
      browserPath,
      sandbox: options.sandbox ?? (await sandboxFor(trace.target, network, options)),
      signal,
    }));
  if (!options.host) cleanUps.push(host.close);
  trace.notes.push(...host.notes);
  const tabs = new Tabs(host.browser, network, settings, target.url);
  limits.diagnose = () => tabs.diagnose(settings.timeoutMs / 3);
  const lose = (): void =>
    limits.stop(new AuditError('browser', 'The browser ended in mid-run. Check for a lack of memory, and run again.'));
  host.browser.on('disconnected', lose);
  // Released again here, so that the gatherers stop before their tabs are closed.
  cleanUps.push(
    () => tabs.close(),
    () => host.browser.off('disconnected', lose),
    limits.release,
  );
  signal.throwIfAborted();
  const stopped = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  const givenUp = stopped.catch(async (reason) => {
    if (hasCode(reason, 'timeout')) await setTimeout(WRAP_UP_MS, undefined, { ref: false });
    throw reason;
  });
  ignoreFailure(givenUp);

  trace.gaps = [];
  const sources = new Sources(network, target.url, target.local?.baseUrl);
  let endChecks: ReturnType<typeof beginChecks> | undefined;
  const contextFor = createContexts({
    settings,
    target,
    tabs,
    sources,
    options,
    signal,
    stopped,
    recordings: trace.recordings,
    notes: trace.notes,
    gaps: trace.gaps,
    deadlineMs,
    onRecorded(id) {
      const replayed = id === 'gameplay' && trace.recordings.gameplay?.replayed;
      if (replayed && settings.recording) {
        const account = describeReplay(settings.recording, replayed);
        if (replayed.astray) {
          trace.error = account;
          return limits.stop(new AuditError('step', account));
        }
        trace.notes.push(account);
      }
      if (id === 'gameplay') endChecks = beginChecks(contextFor('pageErrors'), tabs, network, stopped);
    },
  });
  // Whatever is audited, a replay that goes astray is no pass.
  const gatherers = [...new Set<RecordingId>(settings.recording ? ['gameplay', ...asked] : asked)];
  let done = 0;
  await Promise.all(
    gatherers.map(async (id) => {
      try {
        await Promise.race([contextFor(id).need(id), givenUp]);
      } catch (error) {
        // What cannot load, or was asked for wrongly, will be so for every gatherer.
        const cannotLoad = hasCode(error, 'reloads') || (hasCode(error, 'target') && tabs.tally.simulatedMs === 0);
        if (cannotLoad || hasCode(error, 'usage')) throw error;
        trace.failures[id] = messageOf(signal.aborted ? signal.reason : error);
      }
      options.onProgress?.({ scenario: id, done: ++done, total: gatherers.length });
    }),
  );
  await endChecks?.(trace);
  const { simulatedMs, frames, loads } = tabs.tally;
  Object.assign(trace.cost, { simulatedMs: Math.round(simulatedMs), frames, loads });
}

/** Makes the recordings. It throws only on wrong usage: any other failure is in the trace. */
export async function record(
  target: string,
  settings: Settings,
  gatherers: RecordingId[],
  options: RecordOptions,
): Promise<Trace> {
  const beganMs = performance.now();
  const cost = { wallMs: 0, simulatedMs: 0, frames: 0, loads: 0 };
  const trace: Trace = {
    formatVersion: FORMAT_VERSION,
    target,
    name: 'game',
    settings,
    recordings: {},
    failures: {},
    notes: [],
    cost,
  };
  const cleanUps: (() => unknown)[] = [];
  try {
    await recordInto(trace, gatherers, options, cleanUps);
  } catch (error) {
    if (hasCode(error, 'usage')) throw error;
    trace.error = messageOf(error);
  } finally {
    for (const cleanUp of cleanUps.reverse()) {
      try {
        await cleanUp();
      } catch (error) {
        trace.notes.push(`Cleaning up after the run failed (${messageOf(error)}).`);
      }
    }
  }
  cost.wallMs = Math.round(performance.now() - beganMs);
  return trace;
}
