import type { RequestRecord } from '../request.ts';
import type { SourceSite } from '../source.ts';

export interface ThrownError {
  message: string;
  count: number;
  source?: SourceSite;
  /** Entities moved until it was thrown and never again, whatever was tried. */
  stoppedPlay: boolean;
  /** The SDK member whose made-up answer led to it. */
  standIn?: string;
}

export interface PageErrors {
  playedMs: number;
  errors: ThrownError[];
  /** Those that did not load. */
  requests: Pick<RequestRecord, 'url' | 'type' | 'outcome' | 'status' | 'reason'>[];
  origin: string;
}
