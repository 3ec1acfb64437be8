import type { Clock } from '../clock/clock.ts';
import { reachesSpeakers, SILENCE } from './graph.ts';
import { beginVoice, endVoice, type Voice } from './voices.ts';

/** How often Chromium fires `timeupdate`. */
const TICK_MS = 250;

/** A media element's playhead, on game time. The real element loads, and plays only for a person to hear. */
export class Playback implements Voice {
  paused = true;
  ended = false;
  /** Stands in for the element's own while that is still loading. */
  knownSeconds = Number.NaN;
  /** The node through which it plays, if the game has routed it into a context. */
  route: AudioNode | undefined;
  /** Told when it starts, stops or jumps. */
  onChange: (() => void) | undefined;

  readonly #element: HTMLMediaElement;
  readonly #clock: Clock;
  #fromSeconds = 0;
  #sinceMs = 0;
  #timer = 0;

  constructor(element: HTMLMediaElement, clock: Clock) {
    this.#element = element;
    this.#clock = clock;
  }

  get label(): string {
    const { currentSrc, localName } = this.#element;
    return /^http.*\/([^/?#]+)/.exec(currentSrc.replace(/[?#].*/, ''))?.[1] ?? `<${localName}>`;
  }

  get #durationSeconds(): number {
    return this.#element.duration || this.knownSeconds || Infinity;
  }

  get seconds(): number {
    if (this.paused) return this.#fromSeconds;
    const seconds = this.#fromSeconds + ((this.#clock.read() - this.#sinceMs) / 1000) * this.#element.playbackRate;
    return this.#element.loop ? seconds % this.#durationSeconds : Math.min(seconds, this.#durationSeconds);
  }

  isEndless(): boolean {
    return this.#element.loop;
  }

  isAudible(): boolean {
    const element = this.#element;
    if (element.muted || element.volume <= SILENCE || element.error) return false;
    // A video with no sound track decodes no audio.
    if (element instanceof HTMLVideoElement && !Reflect.get(element, 'webkitAudioDecodedByteCount')) return false;
    return this.seconds < this.#durationSeconds && (!this.route || reachesSpeakers(this.route));
  }

  play(): void {
    if (!this.paused) return;
    this.#moveTo(this.ended ? 0 : this.#fromSeconds);
    this.paused = false;
    beginVoice(this, this.#clock.nowMs);
    this.onChange?.();
    this.#fire('play', 'playing');
    this.#schedule();
  }

  pause(): void {
    if (this.paused) return;
    this.#halt(this.seconds);
    this.#fire('pause');
  }

  seek(seconds: number): void {
    this.#moveTo(Math.max(0, Math.min(seconds, this.#durationSeconds)));
    this.onChange?.();
    this.#fire('seeking', 'timeupdate', 'seeked');
    if (!this.paused) this.#schedule();
  }

  /** Loading anew stops and rewinds, with no event. */
  reset(): void {
    this.#halt(0);
  }

  #moveTo(seconds: number): void {
    this.#fromSeconds = seconds;
    this.#sinceMs = this.#clock.read();
    this.ended = false;
  }

  #halt(seconds: number): void {
    this.#moveTo(seconds);
    this.paused = true;
    this.#clock.clearTimer(this.#timer);
    endVoice(this);
    this.onChange?.();
  }

  #schedule(): void {
    this.#clock.clearTimer(this.#timer);
    const leftMs = ((this.#durationSeconds - this.seconds) * 1000) / this.#element.playbackRate;
    this.#timer = this.#clock.after(Math.min(TICK_MS, Math.ceil(leftMs) || 1), () => {
      if (this.#element.error) return this.reset();
      this.#element.dispatchEvent(new Event('timeupdate'));
      if (this.paused) return;
      if (this.seconds < this.#durationSeconds) return this.#schedule();
      this.pause();
      this.ended = true;
      this.#fire('ended');
    });
  }

  #fire(...types: string[]): void {
    this.#clock.after(0, () => {
      for (const type of types) this.#element.dispatchEvent(new Event(type));
    });
  }
}
