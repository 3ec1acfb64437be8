import { afterAll, expect, test, vi } from 'vitest';
import { GAMES } from '../../../fixtures/arcade/src/catalog.js';
import { mulberry32 } from '../../../src/model/random.ts';

vi.stubGlobal('location', { search: '' });
const { World } = await import('../../../fixtures/arcade/src/engine/world.js');
const realRandom = Math.random;
afterAll(() => {
  Math.random = realRandom;
});

const BUTTONS = ['left', 'right', 'up', 'up', 'down', 'action', 'pointer'];

/** Plays one round of at most a minute. `masher` presses a random button four times a second. */
function playRound(setUp, seed, masher) {
  Math.random = mulberry32(seed);
  const axis = (more, less) => Number(!!input.held[more]) - Number(!!input.held[less]);
  const press = (button) => Object.fromEntries(BUTTONS.map((name) => [name, name === button]));
  const input = {
    held: press(),
    pointer: { x: 400, y: 250 },
    axisX: () => axis('right', 'left'),
    axisY: () => axis('down', 'up'),
  };
  const world = new World();
  const rules = setUp(world, input);
  while (world.lives > 0 && world.steps < 3600) {
    input.tapped = press();
    if (masher && world.steps % 15 === 14)
      input.held = input.tapped = press(BUTTONS[Math.floor(Math.random() * BUTTONS.length)]);
    world.advance(1 / 60, true);
    rules(1 / 60);
  }
  return world;
}

test.each(GAMES)('$slug ends when left alone, and gives scores that the endpoint accepts', async (game) => {
  const { setUp } = await game.load();
  expect(playRound(setUp, 1, false).lives).toBeLessThanOrEqual(0);
  for (const seed of [1, 2, 3]) {
    const { score, seconds } = playRound(setUp, seed, true);
    expect(score).toBeLessThanOrEqual(Math.ceil(seconds) * game.maxPointsPerSecond);
  }
});
