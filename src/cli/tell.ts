import { oneLine } from '../report/plain-text.ts';

/** One line for the user, on stderr. */
export const tell = (line: string): undefined => void process.stderr.write(`${oneLine(line)}\n`);
