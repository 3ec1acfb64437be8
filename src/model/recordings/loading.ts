import type { RequestRecord } from '../request.ts';

/** What opening one of a hub's games cost. */
export interface Opening {
  name: string;
  /** Of scripts, documents and WebAssembly that were fetched for it and for none of the others. */
  fetchedBytes: number;
  /** Of the code that ran for this game and for none of the others that were opened. */
  ownBytes: number;
}

export interface Loading {
  /** From the first request to the first moment of play. */
  requests: RequestRecord[];
  hub?: { games: number; opened: Opening[] };
}
