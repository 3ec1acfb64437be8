import type { Page } from 'puppeteer-core';
import type { Host, HostOptions } from '../browser/host.ts';
import { launchHost } from '../browser/launch.ts';
import { openNetwork } from '../browser/open-network.ts';
import { Tabs } from '../browser/tabs.ts';
import { AuditError, hasCode, messageOf } from '../model/errors.ts';
import type { Credentials, Settings } from '../model/settings.ts';
import { FORMAT_VERSION, type Recordings, type ScenarioId, type Trace } from '../model/trace.ts';
import { openTarget } from '../target/open-target.ts';
import { Sources } from './sources.ts';
import { openStudio } from './studio.ts';

export interface Progress {
  scenario: ScenarioId;
  done: number;
  total: number;
}

export interface RecordOptions extends Partial<HostOptions> {
  /** A browser to borrow; without one, a browser is started and closed. */
  host?: Host;
  /** How many sessions run side by side. */
  lanes?: number;
  credentials?: Credentials;
  /** Leads to gameplay in place of start steps. */
  scenario?(page: Page): Promise<void>;
  /** Scripts that run in every document before the game. */
  scripts?: string[];
  /** Recordings that are already made and are not made again. */
  known?: Partial<Recordings>;
  /** The folder for files that go beside the report. */
  artifactDir?: string;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** Aborts, with the reason as an error, at the time limit, on an interruption or when the browser ends. */
function watchLimits(
  host: Host,
  tabs: Tabs,
  { timeoutMs }: Settings,
  signal: AbortSignal | undefined,
): { stop: AbortController; release(): void } {
  const stop = new AbortController();
  const interrupt = (): void => stop.abort(new AuditError('interrupted', 'The audit was interrupted.'));
  const lose = (): void =>
    stop.abort(new AuditError('browser', 'The browser ended in mid-run. Check for a lack of memory, and run again.'));
  const timer = setTimeout(
    () =>
      stop.abort(
        tabs.diagnose(timeoutMs / 3) ??
          new AuditError(
            'timeout',
            `The time limit of ${timeoutMs / 1000} s ran out. Raise --timeout, or narrow the run with --only.`,
          ),
      ),
    timeoutMs,
  );
  if (signal?.aborted) interrupt();
  signal?.addEventListener('abort', interrupt);
  host.browser.on('disconnected', lose);
  return {
    stop,
    release() {
      clearTimeout(timer);
      signal?.removeEventListener('abort', interrupt);
      host.browser.off('disconnected', lose);
      stop.abort();
    },
  };
}

async function recordInto(
  trace: Trace,
  scenarios: ScenarioId[],
  options: RecordOptions,
  cleanUps: (() => unknown)[],
): Promise<void> {
  const { settings } = trace;
  const target = await openTarget(trace.target);
  cleanUps.push(target.close);
  trace.name = target.name;
  const host = options.host ?? (await launchHost({ ...options, sandbox: options.sandbox ?? 'preferred' }));
  if (!options.host) cleanUps.push(host.close);
  trace.notes.push(...host.notes);
  const network = await openNetwork(target, settings, options.credentials);
  const tabs = new Tabs(host.browser, network, settings, target.url);
  const { stop, release } = watchLimits(host, tabs, settings, options.signal);
  const { signal } = stop;
  cleanUps.push(network.close, () => tabs.close(), release);
  const stopped = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));

  stopped.catch(() => {});

  const sources = new Sources(network, target.url);
  const need = openStudio({
    settings,
    target,
    tabs,
    sources,
    options,
    signal,
    recordings: trace.recordings,
    notes: trace.notes,
    deadlineMs: performance.now() + settings.timeoutMs,
  });
  let done = 0;
  await Promise.all(
    scenarios.map(async (id) => {
      try {
        await Promise.race([need(id), stopped]);
      } catch (error) {
        // What cannot load, or was asked for wrongly, will be so for every scenario.
        if (hasCode(error, 'usage') || (hasCode(error, 'target') && tabs.tally.simulatedMs === 0)) throw error;
        trace.failures[id] = messageOf(signal.aborted ? signal.reason : error);
      }
      options.onProgress?.({ scenario: id, done: ++done, total: scenarios.length });
    }),
  );
  Object.assign(trace.cost, { simulatedMs: Math.round(tabs.tally.simulatedMs), frames: tabs.tally.frames });
}

/** Records the scenarios. It throws only on wrong usage: any other failure is in the trace. */
export async function record(
  target: string,
  settings: Settings,
  scenarios: ScenarioId[],
  options: RecordOptions,
): Promise<Trace> {
  const beganMs = performance.now();
  const cost = { wallMs: 0, simulatedMs: 0, frames: 0 };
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
    await recordInto(trace, scenarios, options, cleanUps);
  } catch (error) {
    if (hasCode(error, 'usage')) throw error;
    trace.error = messageOf(error);
  } finally {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  }
  cost.wallMs = Math.round(performance.now() - beganMs);
  return trace;
}
