import type { PackedMotion } from '../packed-track.ts';
import type { StateField } from '../state-field.ts';
import type { DeviceCalls } from './devices.ts';

/** Something on the screen, by its centre in viewport pixels. */
export interface Sight {
  /** A look or an element's text. */
  label: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** An entity in the latest picture, with the id that its track has. */
export interface DrawnEntity extends Omit<Sight, 'label'> {
  id: number;
  /** As it was first seen, and as it is now. */
  looks: string[];
  /** How long ago it moved, if it ever has. */
  restMs?: number;
}

export interface Clickable extends Sight {
  /** One that finds this element alone, where there is a short one. */
  selector?: string;
  /** It is an empty text field. */
  takesText: boolean;
  /** For a `select`, the text of each option that can be chosen. */
  options?: string[];
  /** For a link to another address, where it leads. */
  href?: string;
}

/** What a player could see and do at this moment. */
export interface Survey {
  title: string;
  url: string;
  /** The event types that the game listens for. */
  listens: string[];
  clickables: Clickable[];
  /** What the latest pictures drew. */
  drawn: Sight[];
  /** The elements in view that have no others inside. */
  elements: Sight[];
  canvases: Sight[];
  /** The page's visible words. */
  text: string;
  /** The texts that were written in canvases, each as it last read. */
  written: string[];
  /** Where there is more of the page below the viewport: the scroll position that shows the next part. */
  scrollsTo?: number;
  /** The pointer is locked, so the game reads how far the mouse moves. */
  locksPointer: boolean;
  /** Keys go to a frame inside this document. */
  focusInFrame: boolean;
  engines: string[];
  /** The page has a `window.loopAudit.mount`. */
  mountable: boolean;
}

/** How closely a recording looks. */
export interface Detail {
  /** Gauges and sounds are recorded too. */
  gauges: boolean;
  /** A frame that comes sooner than this after the last one seen is passed over. */
  minGapMs: number;
}

export interface SceneCalls extends DeviceCalls {
  setDetail(detail: Detail): void;
  /** Starts to record. While `pinned`, a reload or a link is cancelled and ends the recording. */
  watch(pinned: boolean): void;
  /** What was drawn since `watch` or the last take. */
  takeMotion(keepWatching: boolean): PackedMotion;
  /** `takeMotion` and `survey` in one call, which play makes after every stretch. */
  observe(): { motion: PackedMotion; survey: Survey };
  survey(): Survey;
  drawnEntities(): DrawnEntity[];
  /** The centre of a visible element, scrolled into view, in viewport pixels. */
  find(selector: string): { x: number; y: number } | 'invalid' | null;
  /** Calls the page's `window.loopAudit.mount`. */
  callMount(): void;
  /** The mouse, if the game listens for it, else touches. */
  pointerHeard(): 'mouse' | 'touch' | undefined;
  /** Where the game began to listen for keys going down, as `Error.stack` text, the latest first. */
  keyListeners(): string[];
  sampleState(): void;
  /** Notes what globals and modules' variables lead to, in place of what was noted before. */
  markSurvivors(): void;
  takeState(): StateField[];
}
