export type SoundCalls = Record<never, never>;
