import { CommanderError } from 'commander';
import { toJson } from '../files/files.ts';
import { AuditError, hasCode, messageOf } from '../model/errors.ts';
import { exitCodeOf, USAGE_EXIT_CODE } from '../model/verdict.ts';
import { oneLine } from '../report/plain-text.ts';
import { errorResult } from '../run/judge/judge.ts';
import { redactMessage } from '../target/hide-secrets.ts';
import { createProgram } from './program.ts';

// A reader that has seen enough, such as `head`, must not turn a verdict into a crash.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

const program = createProgram();

function fail(error: unknown): void {
  const wrongUsage = error instanceof CommanderError || hasCode(error, 'usage');
  const message = oneLine(messageOf(error)).replace(/^error: /, '');
  const [target = ''] = program.args.filter((word) => !word.startsWith('-'));
  const result = errorResult(target, message);
  const unexpected = !wrongUsage && !(error instanceof AuditError) && error instanceof Error;
  process.stderr.write(`loop-audit: ${redactMessage((unexpected && error.stack) || message)}\n`);
  if (process.argv.includes('--json')) process.stdout.write(toJson(result));
  process.exitCode = wrongUsage ? USAGE_EXIT_CODE : exitCodeOf([result]);
}

// Node's own exit code for a crash is 1, which would read as a failed audit.
process.on('uncaughtException', (error) => {
  fail(error);
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError && error.exitCode === 0)) fail(error);
}
