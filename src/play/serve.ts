import { travellers } from '../analysis/path.ts';
import type { Control } from '../model/recordings/gameplay.ts';
import { type Step, waitStep } from '../model/step.ts';
import { actionsOn, SETTLE_MS } from './actions.ts';
import type { Playthrough } from './playthrough.ts';
import { isSameScreen } from './screens.ts';

const SERVE_MS = 100;
const MAX_SERVES = 5;
const hold = (...keys: string[]): Step => ({ kind: 'hold', keys, durationMs: 300 });
/** A tutorial ends once its keys have been used, each alone and two together. */
const LESSON = [
  ...['ArrowUp', 'ArrowLeft', 'ArrowRight', 'ArrowDown'].map((key) => hold(key)),
  hold('ArrowUp', 'ArrowLeft'),
  waitStep(1500),
];

export const serving = (steps: Step[]): Step[] => [...steps, waitStep(SERVE_MS)];

/** A paddle may move while the ball waits. Looks for the steps after which something travels by itself. */
export async function findServe(playthrough: Playthrough, control: Control): Promise<Step[] | undefined> {
  const moving = () => travellers(playthrough.observation.motion);
  const isUnderWay = (): boolean => moving().some(({ look }) => control.kind === 'pointer' || look !== control.look);
  const wasUnderWay = moving().some(({ look, timesMs }) => look !== control.look && (timesMs[0] as number) < SERVE_MS);
  if (wasUnderWay || control.kind === 'tap' || control.kind === 'gesture') return undefined;
  const settle = (steps: Step[] = []) => playthrough.do([...steps, waitStep(SETTLE_MS)]);
  await settle();
  await settle();
  if (isUnderWay()) return undefined;
  // What was seen to steer may be the ball that lies on the paddle.
  const wasStill = moving().length === 0;
  const hasSetOff = (steps: Step[]): boolean => (wasStill && steps !== LESSON ? moving().length > 0 : isUnderWay());
  const actions = actionsOn(playthrough.observation).slice(0, MAX_SERVES);
  for (const steps of [...actions.map((action) => action.steps), ...(control.kind === 'hold' ? [LESSON] : [])]) {
    const { before, after } = await settle(steps);
    // The lesson also walks the player off ledges.
    if (!hasSetOff(steps) || (steps === LESSON && isSameScreen(before, after))) continue;
    // A jump is over by then.
    await settle();
    if (!isUnderWay()) await settle([waitStep(SETTLE_MS)]).then(() => settle());
    if (hasSetOff(steps)) return serving(steps);
  }
  return undefined;
}
