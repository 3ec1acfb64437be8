import type { Sound } from '../../model/calls/sound.ts';
import { captureStack } from '../patch.ts';

/** Something that was started and has not ended. */
export interface Voice {
  label: string;
  isAudible(): boolean;
  isEndless(): boolean;
}

/** Like the browser, this holds a voice while it plays and no longer. */
const playing = new Map<Voice, Pick<Sound, 'id' | 'stack' | 'atMs'>>();
let lastId = 0;

/** Each is told of every voice that begins. */
export const voiceListeners: ((voice: Voice) => void)[] = [];

export const nextVoiceId = (): number => ++lastId;

export function beginVoice(voice: Voice, atMs: number): void {
  playing.set(voice, { id: nextVoiceId(), stack: captureStack(), atMs });
  for (const listener of voiceListeners) listener(voice);
}

export function endVoice(voice: Voice): void {
  playing.delete(voice);
}

/** What can be heard now. */
export const playingSounds = (): Sound[] =>
  [...playing]
    .filter(([voice]) => voice.isAudible())
    .map(([voice, start]) => ({ ...start, label: voice.label, endless: voice.isEndless() }));
