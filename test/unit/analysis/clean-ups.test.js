import { expect, test } from 'vitest';
import { cleanUpFor } from '../../../src/analysis/clean-ups.ts';
import { definitionAt } from '../../../src/analysis/code-names.ts';
import { parseFile } from '../../../src/analysis/syntax.ts';

/** A one-line text with `^` where a stack points. */
const marked = (text) => [parseFile(text.replace('^', '')), { line: 1, column: text.indexOf('^') + 1 }];

test.each([
  ['listener', "^addEventListener('blur', pause, { signal })", 'not-aborted'],
  ['listener', "el.^addEventListener('blur', this.pause); el.removeEventListener('blur', this.pause)", 'not-called'],
  ['listener', "^addEventListener('blur', f, true); removeEventListener('blur', f, { capture: true })", 'not-called'],
  ['listener', "^addEventListener('blur', f, true); removeEventListener('blur', f)", 'other-capture'],
  ['listener', "^addEventListener('blur', f.bind(a)); removeEventListener('blur', f.bind(a))", 'other-function'],
  ['listener', "^addEventListener('blur', f); removeEventListener('focus', f)", undefined],
  ['listener', "^addEventListener('blur', f); removeEventListener('blur', other)", undefined],
  ['listener', "^addEventListener('blur', f); // removeEventListener('blur', f)", undefined],
  ['loop', 'id.current = ^requestAnimationFrame(f); cancelAnimationFrame(id.current!)', 'not-called'],
  ['loop', 'id = requestAnimationFrame(f); ^requestAnimationFrame(f); cancelAnimationFrame(id)', undefined],
  ['interval', 'const a = ^setInterval(f, 9); clearInterval(b)', undefined],
  ['worker', 'this.worker = ^new Worker(url); this.worker?.terminate()', 'not-called'],
])('a %s in %s', (kind, text, flaw) => {
  const [programs, at] = marked(text);
  expect(cleanUpFor(programs, kind, at)?.flaw).toBe(flaw);
});

test.each([
  ['function mount() { ^start() }', { name: 'mount' }],
  ['this.layout = () => { ^fit() }', { name: 'layout' }],
  ['class Cave { constructor^() {} }', { name: 'Cave' }],
  ['const Cave = class { dig() { ^go() } }', { name: 'dig' }],
  ['useEffect(() => { ^start() }, [])', { name: undefined, passedTo: 'useEffect' }],
])('the function in %s', (text, definition) => {
  expect(definitionAt(...marked(text))).toMatchObject(definition);
});
