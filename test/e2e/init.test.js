import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { project } from '../support/project.js';
import { gamePage } from '../support/site.js';

test("init writes --out and --format into the config, with paths from the config's folder", async () => {
  const cwd = await project({ 'game/index.html': gamePage(), 'ci/notes.txt': '' });
  const config = ['--config', 'ci/audit.json'];
  const flags = ['--out', 'results', '--format', 'junit', '--only', 'errors', '--start', 'wait 100', '--local-only'];
  expect((await cli(['init', 'game', ...config, ...flags], { cwd })).code).toBe(0);
  const written = JSON.parse(readFileSync(join(cwd, 'ci/audit.json'), 'utf8'));
  expect(written).toMatchObject({ targets: ['../game'], out: '../results', format: ['junit'] });
  await cli(config, { cwd });
  expect(existsSync(join(cwd, 'results/report.xml'))).toBe(true);
});
