import type { Blame, Flaw } from '../../model/recordings/blame.ts';

export type Cause = 'per-frame' | 'lost-time' | 'half-dt' | 'slower' | 'limiter' | 'rounding' | 'step-dependent';

export const CAUSE_TEXT: Record<Cause, string> = {
  'per-frame': 'advances by a fixed amount in each frame',
  'lost-time': 'is given less time than has passed',
  'half-dt': 'gains speed in each frame',
  slower: 'loses speed in each frame, or gets one frame’s time for a longer step',
  limiter: 'runs behind a frame limiter that skips whole frames',
  rounding: 'moves in steps that are rounded to whole pixels',
  'step-dependent': 'has a part of its motion that is applied for each frame',
};

const FIXED_STEP =
  "Run the update in fixed steps of 1/60 s from an accumulator (createLoop in 'loop-audit/kit' does), which changes no constant.";

const LOST_TIME = 'Pass on all the time since the last update, that of skipped frames too, and do not round it.';

const BY_CAUSE: Record<Cause, string> = {
  'per-frame': `${FIXED_STEP} Or multiply each change by the elapsed time.`,
  'lost-time': LOST_TIME,
  'half-dt': 'Multiply the acceleration by the elapsed time too: vy += gravity * dt; y += vy * dt.',
  slower: `Make damping go by time: v *= 0.9 ** (dt * 60). Leave dt out of a push that is given once, as to a shot. Or: ${FIXED_STEP}`,
  limiter: `Carry the remainder over (last += 1000 / 60) instead of resetting it to now. Or: ${FIXED_STEP}`,
  rounding: 'Keep positions as fractions and round only when drawing. Put no floor on dt.',
  'step-dependent': `Make friction and easing go by time: v *= 0.9 ** (dt * 60); x += (target - x) * (1 - 0.9 ** (dt * 60)). Or: ${FIXED_STEP}`,
};

/** The first engine listed that the game uses gives the advice. */
const BY_ENGINE: Partial<Record<Cause, Record<string, string>>> = {
  'per-frame': {
    Phaser:
      'In update(time, delta), multiply each change by delta / (1000 / 60), or give the object a physics velocity.',
    'Matter.js':
      'Use matter-js 0.20 or later, whose Runner takes fixed steps, or call Engine.update from an accumulator.',
    Kaplay: 'Use obj.move(x, y), which goes by the second, or multiply each change by dt().',
    Excalibur: 'Set actor.vel, or multiply each change by the elapsed time that onPreUpdate is given.',
    PixiJS: 'Multiply each change by the ticker’s deltaTime, which is 1 at 60 Hz.',
    'three.js': 'Multiply each change by Math.min(clock.getDelta(), 0.1) * 60.',
    'Babylon.js': 'Multiply each change by scene.getAnimationRatio().',
  },
  limiter: {
    Phaser: 'Remove fps.limit, which skips whole frames, and multiply each change by delta / (1000 / 60).',
    'p5.js':
      'Multiply each change by deltaTime / (1000 / 60), or use p5.js 1.7 or later, whose frame limiter carries its remainder.',
  },
};

const engineAdvice = (cause: Cause, engines: string[]): string | undefined =>
  Object.entries(BY_ENGINE[cause] ?? {}).find(([engine]) => engines.includes(engine))?.[1];

export const adviceFor = (cause: Cause, engines: string[]): string => engineAdvice(cause, engines) ?? BY_CAUSE[cause];

const BY_FLAW: Record<Exclude<Flaw, 'unclamped'>, string> = {
  step: 'This adds the same amount in every frame, however long the frame is. Scale it by the frame’s time.',
  count: 'This counts frames, and a fast display has more of them. Count time.',
  decay:
    'This multiplies in every frame, so it acts more often on a fast display. Raise the factor to the frame’s time.',
  ease: 'This closes a fixed share of the gap in every frame. Make the share depend on the frame’s time.',
  test: 'This is tested in every frame, so it comes true more often on a fast display. Make it depend on time.',
  call: `This call makes one step, and it runs in every frame. Pass it the frame’s time. Or: ${FIXED_STEP}`,
  time: `This stands for the time since the last update, and is right only at the reference rate. ${LOST_TIME}`,
  remainder:
    'This passes on all the time since the last update, and the limiter keeps its remainder too, so that is counted twice. Pass on elapsed - elapsed % interval.',
  limiter: `This limiter skips whole frames, so the updates come at another pace on each display. ${BY_CAUSE.limiter}`,
};
/** With more statements than this to change, the loop is the better place. */
const FEW_STATEMENTS = 3;

/** Advice on the statements that were found. `perFrame` is how many step by frames, in a game that is off throughout. */
export function adviceOn({ statements }: Blame, perFrame = 0, engines: string[] = []): string | undefined {
  const [first] = statements;
  if (!first || first.flaw === 'unclamped') return undefined;
  const isCause = ['time', 'remainder', 'limiter'].includes(first.flaw);
  const needsDelta = statements.some(({ after, delta }) => after && !delta);
  const fromEngine = engineAdvice('per-frame', engines);
  return [
    BY_FLAW[first.flaw],
    needsDelta &&
      `There is no such time here yet: dt stands for the seconds since the last frame. ${fromEngine ?? 'Take it from the timestamp that requestAnimationFrame gives the loop, and limit it to 0.1.'}`,
    !isCause &&
      perFrame > Math.max(FEW_STATEMENTS, statements.length) &&
      `${perFrame - statements.length} more go by frames too, so it is less work to change the loop. ${FIXED_STEP}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export const ADVICE = {
  apex: `${FIXED_STEP} With a varying step, move by the mean of the speed before and after: y += (vy + newVy) / 2 * dt.`,
  births:
    'Count spawns and cooldowns in seconds (timer -= dt), and scale a chance for each frame by time: Math.random() < perSecond * dt.',
  sampled: 'Measure the elapsed time in every frame, not once: a window can move to another display.',
  early: 'Take both readings from the frame’s own timestamp, and clamp: dt = Math.max(0, now - last).',
  zero: 'Start the previous timestamp as null and compare it with null: 0 is a valid stamp.',
};
