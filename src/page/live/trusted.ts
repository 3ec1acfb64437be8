import { listen } from '../natives.ts';

/** Hears what comes from the browser before the game does, and nothing that the game dispatches itself. */
export function onTrusted<E extends Event>(types: string[], hear: (event: E) => void): void {
  for (const type of types) listen<E>(window, type, (event) => event.isTrusted && hear(event));
}
