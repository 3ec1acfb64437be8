import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { ROOT } from '../support/cli.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

test("the docs' workflow may upload SARIF from a private repository, and gives the action only inputs that it has", () => {
  const { permissions, jobs } = load(/```yaml\n(.*?)```/s.exec(read('docs/ci.md'))[1]);
  expect(permissions).toEqual({ actions: 'read', contents: 'read', 'security-events': 'write' });
  const own = jobs.audit.steps.find(({ uses }) => uses?.includes('/loop-audit@'));
  expect(Object.keys(load(read('action.yml')).inputs)).toEqual(expect.arrayContaining(Object.keys(own.with)));
});

test("the repository's workflow covers three systems, with scripts and tests that exist", () => {
  const { strategy, steps } = load(read('.github/workflows/test.yml')).jobs.systems;
  const { scripts } = JSON.parse(read('package.json'));
  expect(new Set(strategy.matrix.include.map(({ os }) => os.split('-')[0]))).toEqual(
    new Set(['ubuntu', 'macos', 'windows']),
  );
  for (const { run } of steps.filter(({ run }) => run)) expect(scripts).toHaveProperty([run.replace('npm run ', '')]);
  for (const path of scripts['test:systems'].match(/\S+\.test\.js/g)) expect(read(path)).toContain('test(');
});
