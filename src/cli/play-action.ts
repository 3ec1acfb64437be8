import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import { requireDisplay } from '../browser/windows.ts';
import { type Job, jobsFor, serverFor } from '../config/jobs.ts';
import { toFile } from '../config/recording-file.ts';
import { requireWritable, toJson, writeWhole } from '../files/files.ts';
import { AuditError } from '../model/errors.ts';
import { formatClock, PASSWORD_VARIABLE, type PlayRecording, USUAL_RATE_HZ } from '../model/play-recording.ts';
import { shellWord } from '../model/shell-word.ts';
import { refuse } from '../model/step-syntax.ts';
import { startServer } from '../run/dev-server.ts';
import { playByHand } from '../run/play/play-session.ts';
import { redactData } from '../run/redact.ts';
import { auditGame } from './audit-command.ts';
import { conclude, show } from './conclude.ts';
import { interruptSignal } from './interrupt.ts';
import { type Invocation, readInvocation, typedFlags } from './invocation.ts';
import { type Game, planGames, requireFolder } from './plan-games.ts';
import { printNotice } from './print-notice.ts';

const WITHOUT_DISPLAY =
  'Run play on a desktop, and replay its file here with --recording. Or give the way in with --start steps.';

/** The one game to play, without the config file's ways into it: the person is the way. */
function jobFor({ config, flags }: Invocation, typed?: string): Job {
  const [job, ...others] = jobsFor(config, flags, typed) as [Job, ...Job[]];
  if (others.some(({ target }) => target !== job.target))
    refuse('The config file has several targets. Give the one to play.');
  const { start, scenario, recording, allGames, headed, mount, unmount, ...options } = job.options;
  return {
    ...(others.length === 0 && job),
    target: job.target,
    options: { ...options, mount: flags.mount, unmount: flags.unmount },
  };
}

/** A recording is somebody's work, so none is replaced. */
function freeFile(name: string, given?: string): string {
  if (given && existsSync(given))
    refuse(`${given} exists, and play would replace it. Give another name, or delete it.`);
  for (let count = 1; ; count++) {
    const file = given ?? `${name}${count > 1 ? `-${count}` : ''}.recording.json`;
    if (!existsSync(file)) return file;
  }
}

export async function playAction(typed: string | undefined, command: Command): Promise<void> {
  requireDisplay(WITHOUT_DISPLAY);
  const invocation = await readInvocation(command);
  const job = jobFor(invocation, typed);
  const [game] = (await planGames([job], false)) as [Game];
  const { target, plan } = game;
  const file = freeFile(game.name, invocation.flags.recording);
  await requireWritable(dirname(file));
  await requireFolder(game);
  const signal = interruptSignal();
  const wanted = serverFor(invocation.config, typed);
  const server = wanted && (await startServer(wanted, signal));
  try {
    printNotice('Play in the window. To finish, close it or press Ctrl-C.');
    const { recording, password } = await playByHand({
      target,
      settings: plan.settings,
      options: plan.recordOptions,
      baseline: plan.baselineOf({ ...game, isAlone: true })?.map((entry) => ({ ...entry, name: game.name })),
      rateHz: (typedFlags(command).rate as number | undefined) ?? USUAL_RATE_HZ,
      signal,
      save: (played: PlayRecording) =>
        writeWhole(file, toJson(redactData(toFile(played), target, plan.recordOptions.credentials))),
    });
    if (recording.durationMs === 0) throw new AuditError('interrupted', 'Play ended before anything was recorded.');
    printNotice(
      `Saved ${formatClock(recording.durationMs)} of play. To replay it, add --recording ${shellWord(file)} to an audit.`,
    );
    if (password !== undefined) {
      process.env[PASSWORD_VARIABLE] = password;
      printNotice(`The password is not saved. A replay takes it from ${PASSWORD_VARIABLE}.`);
    }
    const [replayed] = (await planGames([{ ...job, options: { ...job.options, recording: file } }], false)) as [Game];
    // The Ctrl-C that ended play does not end the audit.
    const written = await auditGame(
      replayed,
      true,
      server?.notes ?? [],
      signal.aborted ? new AbortController().signal : signal,
    );
    show(written, invocation);
    await conclude([written], invocation);
  } finally {
    await server?.stop();
  }
}
