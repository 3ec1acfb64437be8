import { reloadAsPerson } from '../../browser/person-reload.ts';
import { withPromptInput } from '../../browser/prompt-input.ts';
import type { Session } from '../../browser/session.ts';
import { sendKeys } from '../../model/devices/keyboard.ts';
import { sendMouseAt } from '../../model/devices/mouse.ts';
import { FINGER, sendTouch } from '../../model/devices/touch.ts';
import { AuditError } from '../../model/errors.ts';
import { PASSWORD_VARIABLE, type PlayRecording } from '../../model/play-recording.ts';
import { BUTTONS, type Button, isEvent, type RecordedEvent, type RecordedInput } from '../../model/recorded-input.ts';
import type { Point } from '../../model/step.ts';
import { type Cue, cuesOf, follow } from '../script.ts';

/** An input has the time of the frame that it followed, which must not be missed by a rounding. */
export const AFTER_FRAME_MS = 0.002;
const FEW_INPUTS = 3;
const DOUBLE_CLICK = { ms: 500, px: 4 };

/** Gives one load the inputs of a recording, stretch by stretch. */
export class Replay {
  readonly #session: Session;
  readonly #recording: PlayRecording;
  readonly #startMs: number;
  /** The first input that is yet to be given. */
  #next = 0;
  #lastPress = { atMs: -Infinity, x: 0, y: 0, count: 0 };
  readonly #keys = new Set<string>();
  #pixel: Point = { x: 0, y: 0 };

  constructor(session: Session, recording: PlayRecording) {
    this.#session = session;
    this.#recording = recording;
    this.#startMs = session.nowMs;
  }

  get nowMs(): number {
    return this.#session.nowMs - this.#startMs;
  }

  /** The inputs before `untilMs` that are yet to be given, timed from now. `keeps` may leave some out. */
  cuesUntil(untilMs: number, keeps = (_input: RecordedInput) => true): Cue[] {
    const { inputs } = this.#recording;
    const from = this.#next;
    while ((inputs[this.#next]?.atMs ?? Infinity) < untilMs) this.#next++;
    return inputs
      .slice(from, this.#next)
      .filter(keeps)
      .flatMap(({ atMs, action }) => {
        const inMs = atMs + AFTER_FRAME_MS - this.nowMs;
        return isEvent(action)
          ? [{ atMs: inMs, act: () => this.send(action) }]
          : cuesOf(this.#session, [{ atMs: inMs, step: action }], Infinity);
      });
  }

  playUntil(untilMs: number, keeps?: (input: RecordedInput) => boolean): Promise<void> {
    const cues = this.cuesUntil(untilMs, keeps);
    const play = () => follow(this.#session, cues, untilMs + AFTER_FRAME_MS - this.nowMs);
    return cues.length > FEW_INPUTS ? withPromptInput(this.#session, play) : play();
  }

  /** Lets go of all that is held, for the driver to take over. */
  async letGo(): Promise<void> {
    const { dispatcher } = this.#session;
    await sendKeys(dispatcher, [...this.#keys], false);
    this.#keys.clear();
    for (const button of BUTTONS) if (dispatcher.held.has(button)) await this.#sendPointer('up', button, this.#pixel);
  }

  async send(event: RecordedEvent): Promise<unknown> {
    const session = this.#session;
    const { dispatcher } = session;
    switch (event.kind) {
      case 'keydown':
      case 'keyup':
        this.#keys[event.kind === 'keydown' ? 'add' : 'delete'](event.code);
        return sendKeys(dispatcher, [event.code], event.kind === 'keydown', event.character);
      case 'point':
        return this.#sendPointer('move', dispatcher.held.has(FINGER) ? FINGER : 'left', event.pixel);
      case 'press':
      case 'release':
        return this.#sendPointer(event.kind === 'press' ? 'down' : 'up', event.button, await this.#aim(event));
      case 'turn':
        return dispatcher.call('moveMouseBy', event.by.x, event.by.y);
      case 'unlock':
        return session.call('unlockPointer');
      case 'password':
        await session.call('selectField');
        return dispatcher.send('Input.insertText', { text: process.env[PASSWORD_VARIABLE] ?? '' });
      case 'reload':
        return reloadAsPerson(session);
      case 'rate':
        return session.call('setRate', event.rateHz, this.#recording.seed);
      case 'tab':
        return session.call('setVisibility', event.isHidden ? 'chrome' : 'visible');
      case 'mark':
        return undefined;
    }
  }

  /** The recorded pixel, unless its element is somewhere else by now. */
  async #aim({ pixel, selector }: { pixel: Point; selector?: string }): Promise<Point> {
    if (!selector || (await this.#session.call('isAt', selector, pixel)).includes(true)) return pixel;
    const found = (await this.#session.call('find', selector)).find(Boolean) ?? pixel;
    if (found === 'invalid') throw new AuditError('usage', `"${selector}" in the recording is not a CSS selector.`);
    return found;
  }

  #sendPointer(action: 'down' | 'move' | 'up', button: Button, { x, y }: Point): Promise<void> {
    const { dispatcher, viewport, nowMs } = this.#session;
    this.#pixel = { x, y };
    dispatcher.pointerAt = { x: x / viewport.width, y: y / viewport.height };
    if (button === FINGER) return sendTouch(dispatcher, action, dispatcher.pointerAt);
    if (action === 'down') {
      const last = this.#lastPress;
      const isAgain = nowMs - last.atMs < DOUBLE_CLICK.ms && Math.hypot(x - last.x, y - last.y) < DOUBLE_CLICK.px;
      this.#lastPress = { atMs: nowMs, x, y, count: isAgain ? last.count + 1 : 1 };
    }
    return sendMouseAt(dispatcher, action, { x, y }, button, this.#lastPress.count);
  }
}
