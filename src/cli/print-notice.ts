import { oneLine, withoutLogCommands } from '../report/plain-text.ts';
import { redactMessage } from '../target/hide-secrets.ts';

/** One line for the user, on stderr. */
export const printNotice = (line: string): undefined =>
  void process.stderr.write(`${withoutLogCommands(redactMessage(oneLine(line)))}\n`);
