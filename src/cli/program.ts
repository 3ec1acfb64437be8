import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { AUDIT_IDS } from '../model/audit-id.ts';
import { auditCommand } from './audit-command.ts';
import { addBatchCommand } from './batch-command.ts';
import { addAuditOptions, FLAGS } from './flags.ts';
import { addInitCommand } from './init-command.ts';
import { addPlayCommand } from './play-command.ts';
import { addReportCommand } from './report-command.ts';
import { addWorkerCommand } from './worker-command.ts';

const UPDATE_BASELINE = {
  flags: '--update-baseline',
  about: "Accept today's findings: write them to the baseline file",
};

const EPILOGUE = `
Steps are joined by ";":
  key Space; hold ArrowUp+ArrowLeft 300; click #play; click 0.5,0.62
  move 0.2,0.5; type Ann; wait 1500

Audits:
${AUDIT_IDS.join(', ').replace(/(.{1,76})(?: |$)/g, '  $1\n')}
Exit codes: 0 pass or warn, 1 fail, 2 wrong usage, 3 error or inconclusive`;

export function createProgram(): Command {
  const program = new Command('loop-audit')
    .description(manifest.description)
    .version(manifest.version)
    .usage('<target> [options]')
    .argument('[target]', "A URL, a folder, an HTML file or a ZIP (default: the config file's targets)")
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText('after', EPILOGUE)
    .action((target, _flags, command) => auditCommand(target, command));
  addAuditOptions(program, { ...FLAGS, Judging: [...FLAGS.Judging, UPDATE_BASELINE] });
  addPlayCommand(program);
  addBatchCommand(program);
  addWorkerCommand(program);
  addReportCommand(program);
  addInitCommand(program);
  return program;
}
