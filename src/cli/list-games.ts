import { toJson } from '../files/files.ts';
import { formatSteps } from '../model/step-text.ts';
import { oneLine, plainData, withoutLogCommands } from '../report/plain-text.ts';
import { redact } from '../run/redact.ts';
import type { Game } from './plan-games.ts';
import { printNotice } from './print-notice.ts';

function rowOf({ name, title, target, plan }: Game) {
  const { mount } = plan.settings;
  return plainData(redact({ name, title: title ?? name, target, mount: mount && formatSteps(mount) }));
}

/** Prints the games that would be audited. */
export function listGames(games: Game[], asJson: boolean): void {
  for (const { failed } of games) if (failed?.error) printNotice(failed.error);
  if (games.some(({ failed }) => failed)) process.exitCode = 3;
  const rows = games.filter(({ failed }) => !failed).map(rowOf);
  const width = Math.max(0, ...rows.map(({ name }) => name.length));
  const lines = rows.map(({ name, mount, target }) => `${name.padEnd(width)}  ${oneLine(mount ?? target)}\n`);
  process.stdout.write(asJson ? toJson({ schemaVersion: 1, games: rows }) : withoutLogCommands(lines.join('')));
}
