import type { PageError } from '../model/page-api.ts';
import type { Realm } from './realm.ts';
import { watchSdkGuesses } from './sdk-guesses.ts';

const MAX_ERRORS = 50;
const MAX_TEXT = 2000;

/** Collects uncaught errors and rejections, each once with a count. */
export function installErrorLog(realm: Realm): () => PageError[] {
  const { clock, listen } = realm;
  const guessBehind = watchSdkGuesses(realm);
  const errors = new Map<string, PageError>();

  function note(thrown: unknown, fallback: string, place: string): void {
    const error = thrown instanceof Error || thrown instanceof DOMException ? thrown : undefined;
    const message = (error ? `${error.name}: ${error.message}` : fallback).slice(0, MAX_TEXT);
    const known = errors.get(message);
    if (known) {
      known.count++;
      known.lastMs = clock.nowMs;
    } else if (errors.size < MAX_ERRORS) {
      const stack = String(error?.stack ?? place).slice(0, MAX_TEXT * 2);
      const standIn = error && guessBehind(error);
      errors.set(message, { message, stack, firstMs: clock.nowMs, lastMs: clock.nowMs, count: 1, standIn });
    }
  }

  listen(globalThis, 'error', (event) => {
    if (!(event instanceof ErrorEvent)) return;
    note(event.error, event.message, `    at ${event.filename}:${event.lineno}:${event.colno}`);
  });
  listen<PromiseRejectionEvent>(globalThis, 'unhandledrejection', ({ reason }) =>
    note(reason, `Unhandled rejection: ${typeof reason === 'object' ? 'an object' : String(reason)}`, ''),
  );
  return () => [...errors.values()];
}
