import { parse } from 'stacktrace-parser';
import { RUNTIME_URL } from '../model/page-api.ts';
import type { CallFrame } from '../model/source.ts';

/** A script that was loaded, or a module that webpack evaluated under a name of its own. */
const SCRIPT_URL = /^(blob:)?(https?|webpack|webpack-internal):\/\//;
/** A longer line holds a whole `data:` script, on which the parser's patterns take seconds. */
const MAX_LINE_LENGTH = 2000;

/** The frames of a V8 stack that lie in the page's own scripts. */
export function parseStack(stack: string | CallFrame[]): CallFrame[] {
  if (typeof stack !== 'string') return stack.filter(({ url }) => url && url !== RUNTIME_URL);
  const lines = stack.split('\n').filter((line) => /^\s*at /.test(line) && line.length <= MAX_LINE_LENGTH);
  return parse(lines.join('\n').replaceAll(' at async ', ' at ')).flatMap(
    ({ file, lineNumber, column, methodName }) => {
      if (!file || !lineNumber || !column || !SCRIPT_URL.test(file)) return [];
      return { url: file, line: lineNumber, column, functionName: methodName === '<unknown>' ? undefined : methodName };
    },
  );
}
