import { RUNTIME_URL } from '../model/page-api.ts';
import type { CallFrame } from '../model/source.ts';

const FRAME = /^\s*at (?:async )?(?:(.*?) \()?((?:blob:)?https?:\/\/\S+?):(\d+):(\d+)\)?$/;

/** The frames of a V8 stack that lie in the page's own scripts. */
export function parseStack(stack: string | CallFrame[]): CallFrame[] {
  if (typeof stack !== 'string') return stack.filter(({ url }) => url && url !== RUNTIME_URL);
  return stack.split('\n').flatMap((text) => {
    const [, functionName, url, line, column] = FRAME.exec(text) ?? [];
    return url ? [{ url, line: Number(line), column: Number(column), functionName }] : [];
  });
}
