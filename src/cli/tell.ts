import { oneLine, withoutLogCommands } from '../report/plain-text.ts';

/** One line for the user, on stderr. */
export const tell = (line: string): undefined => void process.stderr.write(`${withoutLogCommands(oneLine(line))}\n`);
