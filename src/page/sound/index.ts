import type { SoundCalls } from '../../model/calls/sound.ts';
import type { Realm } from '../realm.ts';
import { installContexts } from './contexts.ts';
import { installGraph } from './graph.ts';
import { installMedia } from './media.ts';
import { installParams } from './params.ts';
import { installProcessors } from './processors.ts';
import { installSources } from './sources.ts';
import { playingSounds } from './voices.ts';

/** Puts audio and media on game time, and keeps track of what can be heard. It reaches a speaker only when a person plays. */
export function installSound(realm: Realm): SoundCalls {
  if (realm.isWorker) return { audibleSounds: async () => [], playingSounds: () => [] };
  installContexts(realm);
  installParams();
  installGraph();
  installSources(realm.clock);
  installMedia(realm);
  const processorSounds = installProcessors(realm.clock);
  return { playingSounds, audibleSounds: async () => [...playingSounds(), ...(await processorSounds())] };
}
