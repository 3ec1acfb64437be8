import { AuditError } from '../model/errors.ts';
import type { PlayRecording } from '../model/play-recording.ts';
import { markedSteps } from '../model/recorded-steps.ts';
import type { Settings } from '../model/settings.ts';
import type { CheckedOptions } from './options.ts';

/** Some fifty loads replay it, and a heavy game does so at ten times the speed of play. */
const REPLAYS_A_RUN = 5;

/** The settings of a run that replays a recording. What the user's `options` say stands. */
export function withRecording(
  settings: Settings,
  recording: PlayRecording & { file: string },
  options: Pick<CheckedOptions, 'viewport' | 'timeout'> = {},
): Settings {
  const { viewport, durationMs, file } = recording;
  const { width, height } = options.viewport ?? viewport;
  if (width !== viewport.width || height !== viewport.height) {
    const made = `${file} was made at ${viewport.width}x${viewport.height}`;
    throw new AuditError('usage', `${made}, and its clicks would miss at ${width}x${height}. Leave --viewport out.`);
  }
  return {
    ...settings,
    recording,
    viewport,
    mount: settings.mount ?? markedSteps(recording, 'mount'),
    unmount: settings.unmount ?? markedSteps(recording, 'unmount'),
    timeoutMs: options.timeout ?? settings.timeoutMs + Math.ceil((REPLAYS_A_RUN * durationMs) / 1000) * 1000,
  };
}
