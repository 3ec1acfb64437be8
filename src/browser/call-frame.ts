import type { Protocol } from 'puppeteer-core';
import type { CallFrame } from '../model/source.ts';

/** The protocol counts lines and columns from 0. */
export const frameOf = ({ url, lineNumber, columnNumber, functionName }: Protocol.Runtime.CallFrame): CallFrame => ({
  url,
  line: lineNumber + 1,
  column: columnNumber + 1,
  functionName,
});
