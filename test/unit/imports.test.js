import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/cli.js';

const SRC = join(ROOT, 'src');
const MAY_IMPORT = {
  model: [],
  kit: [],
  page: ['model'],
  analysis: ['model'],
  target: ['model'],
  report: ['model', 'analysis'],
  audits: ['model', 'analysis'],
  browser: ['model', 'target'],
  play: ['model', 'analysis', 'browser'],
  gather: ['model', 'analysis', 'browser', 'play', 'target'],
  files: ['model'],
  config: ['model', 'audits', 'files', 'target'],
  run: ['model', 'analysis', 'audits', 'browser', 'config', 'files', 'play', 'report', 'gather', 'target'],
  batch: ['model', 'browser', 'config', 'files', 'report', 'run', 'target'],
  cli: ['model', 'audits', 'batch', 'browser', 'config', 'files', 'report', 'run', 'target'],
};

const layerOf = (file) => relative(SRC, file).split(sep)[0];
const files = readdirSync(SRC, { recursive: true })
  .filter((name) => name.endsWith('.ts') && name.includes(sep))
  .map((name) => ({ name, layer: layerOf(join(SRC, name)), text: readFileSync(join(SRC, name), 'utf8') }));
// A script that is bundled to a string is data to its importer.
const imports = files.flatMap(({ name, layer, text }) =>
  [...text.matchAll(/(?:^import( type)?[^'"]*|^export[^'"=(]* from |import\()'([^'?]+)'/gm)].map(
    ([, typeOnly, path]) => ({ name, layer, typeOnly, path }),
  ),
);

test('each layer imports only those below it', () => {
  const upward = imports.filter(
    ({ name, layer, path }) =>
      path.endsWith('.ts') && ![layer, ...MAY_IMPORT[layer]].includes(layerOf(join(SRC, dirname(name), path))),
  );
  expect(upward).toEqual([]);
});

test('no file imports itself by way of others, not even for a type', () => {
  const importsOf = (file) =>
    imports.filter(({ name, path }) => name === file && path.endsWith('.ts')).map(({ path }) => join(file, '..', path));
  const visited = new Set();
  const cycles = [];
  function visit(file, importers) {
    if (importers.includes(file)) cycles.push([...importers.slice(importers.indexOf(file)), file].join(' > '));
    if (visited.has(file)) return;
    visited.add(file);
    for (const imported of importsOf(file)) visit(imported, [...importers, file]);
  }
  for (const { name } of files) visit(name, []);
  expect(cycles).toEqual([]);
});

test('the model, the kit and the page import no package', () => {
  expect(
    imports.filter(({ layer, path }) => ['model', 'kit', 'page'].includes(layer) && !path.startsWith('.')),
  ).toEqual([]);
});

test('only browser/ speaks to the browser', () => {
  expect(
    imports.filter(({ layer, typeOnly, path }) => /puppeteer/.test(path) && layer !== 'browser' && !typeOnly),
  ).toEqual([]);
  expect(
    files.filter(({ layer, text }) => layer !== 'browser' && /\.cdp\b/.test(text)).map(({ name }) => name),
  ).toEqual([]);
});
