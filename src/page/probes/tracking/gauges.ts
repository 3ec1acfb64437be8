import type { Gauge, Motion } from '../../../model/track.ts';
import type { Clock } from '../../clock/clock.ts';
import { lookOfText, NUMERAL } from './looks.ts';

/** Past these limits a recording holds a sample. Each kind has its own, so that fading sparks crowd out no score. */
const MAX_OF_KIND = 24;
const MAX_OF_LOOK = 3;
const MAX_POINTS = 600;
const MAX_SOUNDS = 400;
const MAX_REMEMBERED = 2000;
const MAX_TEXT_LENGTH = 80;
const MAX_NUMBERS_IN_TEXT = 4;
/** A uniform is set anew for each entity that is drawn with it. */
const MAX_USES_OF_UNIFORM = 3;

/** A clock's `1:05` is 65, and a comma before three digits only groups them. */
const numberOf = (numeral: string): number =>
  numeral
    .split(':')
    .reduce((total, part) => 60 * total + Number.parseFloat(part.replace(/,(?=\d{3})/g, '').replace(',', '.')), 0);

/** Records the quantities that are no place and no angle, and the sounds that begin. */
export class GaugeRecorder {
  isOn = false;
  readonly #clock: Clock;
  /** The last value of each number and uniform. They outlast a recording, since a score may change once in many. */
  readonly #last = new Map<string, number>();
  readonly #uniformUses = new Map<string, number>();
  #uniformsMs = 0;
  #gauges = new Map<string, Gauge>();
  #counts = new Map<string, number>();
  #sounds: Motion['sounds'] = [];
  #startMs = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  change(kind: Gauge['kind'], look: string, id: number | string, from: number, to: number): void {
    const key = `${kind} ${look} ${id}`;
    let gauge = this.#gauges.get(key);
    if (!gauge) {
      if (this.#count(`${kind} ${look}`) > MAX_OF_LOOK || this.#count(kind) > MAX_OF_KIND) return;
      gauge = { kind, look, id: `${id}`, timesMs: [0], values: [from] };
      this.#gauges.set(key, gauge);
    }
    if (gauge.values.length > MAX_POINTS) return;
    gauge.timesMs.push(this.#nowMs());
    gauge.values.push(Math.round(to * 1e4) / 1e4);
  }

  /** `place` tells it from other texts that read alike. */
  readText(place: string, text: string): void {
    if (!this.isOn || text.length > MAX_TEXT_LENGTH) return;
    const numerals = text.match(NUMERAL)?.slice(0, MAX_NUMBERS_IN_TEXT) ?? [];
    for (const [order, numeral] of numerals.entries())
      this.#read('number', lookOfText(text), `${place} ${order}`, numberOf(numeral));
  }

  readUniform(name: string, x: number, y?: number): void {
    if (this.#uniformsMs !== this.#clock.nowMs) this.#uniformUses.clear();
    this.#uniformsMs = this.#clock.nowMs;
    const use = this.#uniformUses.get(name) ?? 0;
    if (use >= MAX_USES_OF_UNIFORM) return;
    this.#uniformUses.set(name, use + 1);
    this.#read('uniform', y === undefined ? name : `${name}.x`, `${use}`, x);
    if (y !== undefined) this.#read('uniform', `${name}.y`, `${use}`, y);
  }

  hear(label: string): void {
    if (this.isOn && this.#sounds.length < MAX_SOUNDS) this.#sounds.push({ label, atMs: this.#nowMs() });
  }

  /** Ends one recording and begins the next. */
  take(): Pick<Motion, 'gauges' | 'sounds'> {
    const taken = { gauges: [...this.#gauges.values()], sounds: this.#sounds };
    this.#gauges = new Map();
    this.#counts = new Map();
    this.#sounds = [];
    this.#startMs = this.#clock.nowMs;
    return taken;
  }

  #read(kind: Gauge['kind'], look: string, id: string, value: number): void {
    const key = `${kind} ${look} ${id}`;
    const last = this.#last.get(key);
    if (last === value || !Number.isFinite(value)) return;
    if (this.#last.size > MAX_REMEMBERED) this.#last.clear();
    this.#last.set(key, value);
    if (last !== undefined) this.change(kind, look, id, last, value);
  }

  #count(key: string): number {
    const count = (this.#counts.get(key) ?? 0) + 1;
    this.#counts.set(key, count);
    return count;
  }

  #nowMs(): number {
    return Math.round((this.#clock.nowMs - this.#startMs) * 10) / 10;
  }
}
