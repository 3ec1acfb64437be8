import type { Point } from '../place.ts';
import type { RecordedInput } from '../recorded-input.ts';

/** The function through which a page that a person plays reports. */
export const LIVE_BINDING = 'loopAuditLive';

export type LiveMessage =
  /** The game is about to run up to this long after the beginning of the advance that is under way. */
  | { tickMs: number }
  /** A `password` is what the field holds by now. It is never saved. */
  | { action: RecordedInput['action']; password?: string };

/** For play by a person, and for its replay. */
export interface LiveCalls {
  /** Resolves after the real display's next frame. */
  awaitDisplay(): Promise<void>;
  /** Whether that element is what a pointer at this viewport pixel would hit. */
  isAt(selector: string, pixel: Point): boolean;
  /** As the Escape key does in a real window. */
  unlockPointer(): void;
  /** Selects the text of the focused field, so that what is typed next replaces it. */
  selectField(): void;
}
