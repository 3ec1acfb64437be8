import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { audit, blamedLine, cli, fixture } from '../support/cli.js';
import { project } from '../support/project.js';

const RECORDING = fixture('recording/levels.recording.json');
const read = (name) => readFileSync(fixture(`recording/${name}`), 'utf8');
const replay = (page, file) => audit(page, '--recording', file, '--only', 'refresh-rate', '--rates', '60,144');

/** The same play, which then leaves the boss behind. */
async function pastTheBoss() {
  const { inputs, checkpoints, ...rest } = JSON.parse(read('levels.recording.json'));
  const longer = { ...rest, durationMs: 14_000, inputs: [...inputs, '11500 key End'], checkpoints };
  return join(await project({ 'past.json': JSON.stringify(longer) }), 'past.json');
}

test('a fault in a level that the recording only passes through is named at its line', async () => {
  const { result, code } = await replay(fixture('recording/levels.html'), await pastTheBoss());
  expect(blamedLine(result.audits[0].findings[0])).toContain('boss.x += 2 * boss.way');
  expect(result.audits[0].metrics.speed[144]).toBeCloseTo(2.4, 1);
  expect(code).toBe(1);
});

test('its sound twin passes, also after its button has moved', async () => {
  const moved = read('levels-sound.html').replace('<button', '<br><br><button');
  const root = await project({ 'index.html': moved, 'game.js': read('game.js') });
  const { result } = await replay(root, await pastTheBoss());
  expect(result).toMatchObject({ verdict: 'pass', play: { exercised: ['hold ArrowRight', 'hold ArrowLeft'] } });
});

test('a replay that goes astray is no pass, and says where with both pictures', async () => {
  const changed = read('game.js').replace('x: 620, y: 250', 'x: 320, y: 250');
  const cwd = await project({ 'index.html': read('levels-sound.html'), 'game.js': changed });
  const { code, stdout } = await cli(['.', '--recording', RECORDING, '--only', 'weight', '--json', '--out', 'out'], {
    cwd,
  });
  const { error, screens } = JSON.parse(stdout);
  expect(error).toMatch(/went astray by 0:07, .* does not show "Level 3"/);
  expect(screens.map(({ title }) => title)).toEqual(['As it was played, at 0:07', 'In the replay, at 0:07']);
  const html = readFileSync(join(cwd, 'out/report.html'), 'utf8');
  expect(html).toContain(JSON.parse(read('levels.recording.json')).checkpoints[1].picture);
  expect(html).toMatch(/src="data:image\/png[^>]*alt="In the replay/);
  expect(code).toBe(3);
});
