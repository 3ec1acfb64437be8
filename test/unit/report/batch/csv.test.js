import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { renderCsv } from '../../../../src/report/batch/csv.ts';
import { errorResult } from '../../../../src/run/judge/judge.ts';

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', '\r\n=1', 'a;=1', 'a",=1', '＝1'])('%j makes no formula', (text) => {
  const csv = renderCsv([errorResult(text, text)], () => false);
  const [header, row] = parse(csv, { bom: true });
  expect(row).toHaveLength(header.length);
  expect([...row, ...csv.split(';')].filter((cell) => /^\s*[=+\-@＝]/.test(cell))).toEqual([]);
});
