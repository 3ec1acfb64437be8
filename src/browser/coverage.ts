import type { CDPSession, Protocol } from 'puppeteer-core';
import type { CallCounts, CountedFunction } from '../model/call-counts.ts';
import { RUNTIME_URL } from '../model/page-api.ts';
import { type CallFrame, positionAt } from '../model/source.ts';
import type { Session, SessionOptions } from './session.ts';

/** Counts how often the game's JavaScript runs, in the page and its frames. Workers and wasm are not seen. */
export class CallCounter {
  readonly #session: Session;
  readonly #cdp: CDPSession;
  readonly #scripts = new Map<string, Protocol.Debugger.ScriptParsedEvent>();
  readonly #texts = new Map<string, Promise<string>>();
  #takenMs = 0;
  #debugging: Promise<unknown> | undefined;

  constructor(session: Session) {
    this.#session = session;
    this.#cdp = session.cdp;
  }

  /** `blocks` counts loop bodies too, but only in scripts that load after this. Counting slows V8 down. */
  async start(grain: 'functions' | 'blocks'): Promise<void> {
    await this.#cdp.send('Profiler.enable');
    await this.#cdp.send('Profiler.startPreciseCoverage', { callCount: true, detailed: grain === 'blocks' });
  }

  async stop(): Promise<void> {
    await this.#cdp.send('Profiler.stopPreciseCoverage');
    await this.#cdp.send('Profiler.disable');
    this.#cdp.off('Debugger.scriptParsed', this.#note);
    if (this.#debugging) await this.#cdp.send('Debugger.disable');
  }

  /** What ran since the last take. */
  async take(): Promise<CallCounts> {
    const { result } = await this.#cdp.send('Profiler.takePreciseCoverage');
    const functions = new Map<string, CountedFunction>();
    for (const { scriptId, url, functions: counted } of result) {
      if (!url || url === RUNTIME_URL) continue;
      for (const { functionName, ranges } of counted) {
        const [whole, ...blocks] = ranges;
        if (whole && ranges.some(({ count }) => count > 0)) {
          const key = `${scriptId}:${whole.startOffset}:${whole.endOffset}`;
          functions.set(key, { scriptId, functionName, ranges: [whole, ...blocks] });
        }
      }
    }
    const durationMs = this.#session.nowMs - this.#takenMs;
    this.#takenMs = this.#session.nowMs;
    return { durationMs, functions };
  }

  /** A script's text; empty once its document is gone. */
  textOf(scriptId: string): Promise<string> {
    const text = this.#texts.get(scriptId) ?? this.#read(scriptId).catch(() => '');
    this.#texts.set(scriptId, text);
    return text;
  }

  /** Where each function begins. */
  framesOf(functions: Iterable<CountedFunction>): Promise<CallFrame[]> {
    return Promise.all([...functions].map((owner) => this.frameAt(owner, owner.ranges[0].startOffset)));
  }

  async frameAt({ scriptId, functionName }: CountedFunction, offset: number): Promise<CallFrame> {
    const { line, column } = positionAt(await this.textOf(scriptId), offset);
    const { url = '', startLine = 0, startColumn = 0 } = this.#scripts.get(scriptId) ?? {};
    return { url, line: startLine + line, column: column + (line === 1 ? startColumn : 0), functionName };
  }

  readonly #note = (script: Protocol.Debugger.ScriptParsedEvent): unknown => this.#scripts.set(script.scriptId, script);

  /** The debugger stays on until `stop`, since turning it off drops the block counters. */
  async #read(scriptId: string): Promise<string> {
    this.#debugging ??= Promise.all([
      this.#cdp.on('Debugger.scriptParsed', this.#note).send('Debugger.enable'),
      this.#cdp.send('Debugger.setBreakpointsActive', { active: false }),
    ]);
    await this.#debugging;
    return (await this.#cdp.send('Debugger.getScriptSource', { scriptId })).scriptSource;
  }
}

/** Blocks are counted only in scripts that are compiled afterwards, so the tab must have no code cached. */
export const COUNTING_BLOCKS: SessionOptions = {
  fresh: true,
  precompiled: true,
  prepare: (session) => new CallCounter(session).start('blocks'),
};
