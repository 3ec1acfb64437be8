import type { Session, SessionOptions } from '../browser/session.ts';
import type { Settings } from '../model/settings.ts';
import type { CallFrame, Position, SourceSite } from '../model/source.ts';
import type { RecordingId, Recordings } from '../model/trace.ts';
import type { Target } from '../target/target.ts';
import type { Repair } from './blame/repair.ts';

export interface GatherContext {
  settings: Settings;
  target: Target;
  /** Another gatherer's recording, made once however many ask. Do not await it while holding a session. */
  need<Id extends RecordingId>(id: Id): Promise<Recordings[Id]>;
  /** Whether that recording has been asked for. */
  isNeeded(id: RecordingId): boolean;
  /** Loads the game and lends it to `use`. Sessions asked for together run side by side; do not nest them. */
  open<T>(options: SessionOptions, use: (session: Session) => Promise<T>): Promise<T>;
  /** The user has said how to reach gameplay, by start steps or by a scenario function. */
  guided: boolean;
  /** Runs the user's scenario function, if there is one. `play` does so itself. */
  enter(session: Session): Promise<void>;
  /** As `open`, with the start steps done: every such session begins in the same state. */
  play<T>(options: SessionOptions, use: (session: Session) => Promise<T>): Promise<T>;
  /** The first frame of a stack that is the game's own, else the first that is an engine's. */
  locate(stack: string | CallFrame[]): Promise<SourceSite | undefined>;
  /** The site of just this frame, and the whole text of the author's file there. */
  original(frame: CallFrame): Promise<{ site: SourceSite; text: string } | undefined>;
  /** Tells which places in a script are the game's own code. Nothing if none is. */
  ownCode(url: string): Promise<((position: Position) => boolean) | undefined>;
  /** The text of a script that the game loaded. */
  sourceText(url: string): Promise<string | undefined>;
  /** Collects what a patch may be made of, when one is wanted. It holds source text, which a saved run does not. */
  repairs?: Repair[];
  /** Adds a line to the report's notes. */
  note(text: string): void;
  /** Records that a part of this recording is missing, so that no audit passes on it. */
  gap(reason: string): void;
  /** Real time left before the game's limit. */
  remainingMs(): number;
  /** Where to write a large file that goes beside the report, such as a heap snapshot. */
  artifactPath(fileName: string): string;
}

/** Drives sessions and returns plain data. It judges nothing, but may measure to decide what else to record. */
export type Gatherer<Id extends RecordingId> = (context: GatherContext) => Promise<Recordings[Id]>;
