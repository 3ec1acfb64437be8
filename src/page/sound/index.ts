import type { SoundCalls } from '../../model/calls/sound.ts';
import { afterMethod, prototypeOf } from '../patch.ts';
import type { Realm } from '../realm.ts';
import { installContexts } from './contexts.ts';
import { installGraph } from './graph.ts';
import { installMedia } from './media.ts';
import { installParams } from './params.ts';
import { installSources } from './sources.ts';
import { playingSounds } from './voices.ts';

/** Audio work that takes real time, and for which game time waits. */
const REAL_WORK = [
  ['BaseAudioContext', 'decodeAudioData'],
  ['OfflineAudioContext', 'startRendering'],
] as const;

/** Puts audio and media on game time, and keeps track of what can be heard. Nothing is really played. */
export function installSound(realm: Realm): SoundCalls {
  if (!realm.isWorker) {
    installContexts(realm);
    installParams();
    installGraph();
    installSources(realm.clock);
    installMedia(realm);
    for (const [owner, name] of REAL_WORK)
      afterMethod<object, Promise<unknown>>(prototypeOf(owner), name, (_, work) => realm.waitFor(work));
  }
  return { audibleSounds: playingSounds };
}
