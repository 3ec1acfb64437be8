/** A source, a processor or a media element that can be heard. */
export interface Sound {
  id: number;
  /** `music.ogg`, `OscillatorNode`. */
  label: string;
  /** Where it was started, as `Error.stack` text. */
  stack: string;
  /** Game time of its start. */
  atMs: number;
  /** It loops, or was given no end. */
  endless: boolean;
}

export interface SoundCalls {
  audibleSounds(): Promise<Sound[]>;
  /** Without the processors, which take real time to listen to. */
  playingSounds(): Sound[];
}
