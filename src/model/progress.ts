import type { RecordingId } from './trace.ts';

export interface Progress {
  scenario: RecordingId;
  done: number;
  total: number;
}
