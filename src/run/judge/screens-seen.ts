import { formatClock } from '../../model/play-recording.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { ScreenSeen } from '../../model/result.ts';
import { formatSteps } from '../../model/step-text.ts';
import type { Trace } from '../../model/trace.ts';
import { commandWith } from './reproduce.ts';

/** Where the driver got to in a game that it could not play, each with a command that starts there. */
export function screensSeen(gameplay: Gameplay, { target, settings }: Trace): ScreenSeen[] {
  const { failedStep, start, screenshot } = gameplay;
  const astray = gameplay.replayed?.astray;
  if (astray) {
    const { checkpoint, picture } = astray;
    const at = formatClock(checkpoint.atMs);
    const common = { start: '', tried: [], command: commandWith(target, settings) };
    return [
      { title: `As it was played, at ${at}`, ...common, picture: checkpoint.picture },
      { title: `In the replay, at ${at}`, ...common, picture },
    ];
  }
  const screens = failedStep
    ? [{ steps: start, tried: [formatSteps([failedStep.step])], picture: screenshot }]
    : gameplay.screens;
  return (screens ?? []).map(({ steps, tried, picture }, index) => ({
    title: failedStep ? `The screen on which step ${failedStep.number} failed` : `Screen ${index + 1}`,
    start: formatSteps(steps),
    tried,
    command: commandWith(target, { ...settings, start: steps.length > 0 ? steps : undefined }),
    ...(picture && { picture }),
  }));
}
