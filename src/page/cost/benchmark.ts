import { realNow } from '../natives.ts';

const BODIES = 500;
const STEPS = 400;
const ROUNDS = 10;

interface Body {
  x: number;
  y: number;
  vx: number;
  vy: number;
}

function simulate(bodies: Body[]): void {
  for (let step = 0; step < STEPS; step++) {
    for (let index = 0; index < BODIES; index++) {
      const body = bodies[index] as Body;
      const other = bodies[(index * 7 + step) % BODIES] as Body;
      body.vx += other.x > body.x ? 0.01 : -0.01;
      body.vy += (other.y - body.y) * 0.0001;
      body.x += body.vx;
      body.y += body.vy;
    }
  }
}

/** The real time of a small particle simulation. */
export function benchmark(): number {
  const beganMs = realNow();
  for (let round = 0; round < ROUNDS; round++) {
    const bodies: Body[] = [];
    for (let index = 0; index < BODIES; index++) bodies[index] = { x: index + 0.5, y: 0.5 - index, vx: 0.5, vy: 0.5 };
    simulate(bodies);
  }
  return realNow() - beganMs;
}
