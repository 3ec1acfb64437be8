export type Cause = 'per-frame' | 'half-dt' | 'slower' | 'limiter' | 'rounding' | 'step-dependent';

export const CAUSE_TEXT: Record<Cause, string> = {
  'per-frame': 'advances by a fixed amount in each frame',
  'half-dt': 'gains speed in each frame, though it moves by elapsed time',
  slower: 'loses speed in each frame, or gets one frame’s time for a longer step',
  limiter: 'runs behind a frame limiter that skips whole frames',
  rounding: 'moves in steps that are rounded to whole pixels',
  'step-dependent': 'has a part of its motion that is applied for each frame',
};

const FIXED_STEP =
  "Run the update in fixed steps of 1/60 s from an accumulator (createLoop in 'loop-audit/kit' does), which changes no constant.";

const BY_CAUSE: Record<Cause, string> = {
  'per-frame': `${FIXED_STEP} Or multiply each change by the elapsed time.`,
  'half-dt': 'Multiply the acceleration by the elapsed time too: vy += gravity * dt; y += vy * dt.',
  slower: `Make damping go by time: v *= 0.9 ** (dt * 60). Or: ${FIXED_STEP}`,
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

export function adviceFor(cause: Cause, engines: string[]): string {
  const [, own] = Object.entries(BY_ENGINE[cause] ?? {}).find(([engine]) => engines.includes(engine)) ?? [];
  return own ?? BY_CAUSE[cause];
}

export const ADVICE = {
  apex: `${FIXED_STEP} With a varying step, move by the mean of the speed before and after: y += (vy + newVy) / 2 * dt.`,
  births:
    'Count spawns and cooldowns in seconds (timer -= dt), and scale a chance for each frame by time: Math.random() < perSecond * dt.',
  sampled: 'Measure the elapsed time in every frame, not once: a window can move to another display.',
  early: 'Take both readings from the frame’s own timestamp, and clamp: dt = Math.max(0, now - last).',
  zero: 'Start the previous timestamp as null and compare it with null: 0 is a valid stamp.',
};
