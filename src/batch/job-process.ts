// The entry point of the process that audits one game of a batch.

import { writeOwn } from '../files/own-files.ts';
import { hasCode, INTERRUPTS, messageOf } from '../model/errors.ts';
import { NOTE_FILE, needsNote } from '../report/batch/note.ts';
import { THUMBNAIL_FILE } from '../report/batch/summary.ts';
import { withoutPictures } from '../report/json.ts';
import { judge } from '../run/judge/judge.ts';
import { writeOutputs } from '../run/output/outputs.ts';
import { recordGame } from '../run/record-game.ts';
import { redactTarget } from '../target/hide-secrets.ts';
import { BATCH_FILES } from './folder.ts';
import type { Order, Reply } from './job.ts';
import { noteFor } from './note.ts';

async function perform({ job, source, folder, machine }: Order): Promise<Reply> {
  const target = redactTarget(job.target);
  const { name, title, settings, baseline, formats } = job;
  const recorded = await recordGame(source, settings, { ...machine, listed: true, artifactDir: folder });
  const trace = {
    ...recorded,
    target,
    name,
    title,
    error: recorded.error?.replaceAll(redactTarget(source), () => target),
  };
  const result = judge(trace, baseline);
  // The batch keeps every result in memory, so the evidence stays in the game's own reports.
  const { audits, ...rest } = withoutPictures(result);
  const brief = {
    ...rest,
    audits: audits.map((audit) => ({ ...audit, exhibits: [] })),
    profile: settings.profile?.name,
    auditedAt: new Date().toISOString(),
  };
  try {
    await writeOutputs(trace, result, folder, formats, { indexHref: `../${BATCH_FILES.html}` });
    if (needsNote(result)) await writeOwn(folder, NOTE_FILE, noteFor(result, trace.settings));
    const [, thumbnail] = result.thumbnail?.split('data:image/png;base64,') ?? [];
    if (thumbnail) await writeOwn(folder, THUMBNAIL_FILE, Buffer.from(thumbnail, 'base64'));
  } catch (error) {
    if (!hasCode(error, 'output')) throw error;
    return { problem: messageOf(error), isOutput: true, unsaved: brief };
  }
  return { result: brief };
}

const reply = (message: Reply) => process.send?.(message, () => process.exit());
const fail = (error: unknown) => reply({ problem: messageOf(error), isOutput: hasCode(error, 'output') });

// The batch ends this process by closing the channel, also when it is killed. Exiting stops the browser.
process.on('disconnect', () => process.exit());
for (const name of INTERRUPTS) process.on(name, () => {});
process.on('uncaughtException', fail);
process.once('message', (order: Order) => perform(order).then(reply, fail));
