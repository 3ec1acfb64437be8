// The entry point of the process that audits a game while a person plays it.

import { constants, setPriority } from 'node:os';
import { INTERRUPTS, messageOf } from '../../model/errors.ts';
import { fileAndLine } from '../../model/source.ts';
import { judge } from '../judge/judge.ts';
import { recordGame } from '../record-game.ts';
import type { Order, Reply } from './live-findings.ts';

async function audit({ target, settings, options, baseline }: Order): Promise<Reply> {
  const { audits, error } = judge(await recordGame(target, settings, { ...options, parallelSessions: 1 }), baseline);
  const findings = audits.flatMap(({ id, findings }) =>
    findings
      .filter(({ accepted }) => !accepted)
      .map(({ level, message, source }) => ({
        audit: id,
        level,
        message,
        place: source && fileAndLine(source),
      })),
  );
  return { findings, problem: error };
}

// The game in the window comes first. The browser inherits this.
setPriority(constants.priority.PRIORITY_LOW);
// Closing the channel ends this process, and exiting stops the browser.
process.on('disconnect', () => process.exit());
for (const name of INTERRUPTS) process.on(name, () => {});
process.on('message', async (order: Order) =>
  process.send?.(await audit(order).catch((error): Reply => ({ findings: [], problem: messageOf(error) }))),
);
