import type { Result } from '../../model/result.ts';
import { clip, oneLine, withoutLogCommands } from '../plain-text.ts';
import { badge, hanging, ruledTable, type Screen, tint, wrap } from '../terminal/style.ts';
import { countGames, reasonOf, tally } from './summary.ts';

const NAME_WIDTH = 26;
const MIN_TABLE_WIDTH = 76;
const REASON_LENGTH = 200;

function ruled(results: Result[], screen: Screen): string[] {
  const table = ruledTable(['Game', 'Verdict', 'Why'], screen);
  const reasonWidth = screen.width - NAME_WIDTH - '? inconclusive'.length - '│  │  │  │'.length;
  for (const result of results) {
    const reason = wrap(clip(oneLine(reasonOf(result)), REASON_LENGTH), reasonWidth);
    table.push([wrap(oneLine(result.name), NAME_WIDTH).join('\n'), badge(result.verdict, screen), reason.join('\n')]);
  }
  return table.toString().split('\n');
}

const listed = (results: Result[], screen: Screen): string[] =>
  results.flatMap((result) =>
    hanging(`${badge(result.verdict, screen)} ${oneLine(result.name)}`, screen.width, reasonOf(result), screen),
  );

export function renderBatchTable(results: Result[], screen: Screen, files: string[] = []): string {
  const counts = tally(results).map(([verdict, count]) => tint(verdict, screen)(`${count} ${verdict}`));
  const rows = (screen.width >= MIN_TABLE_WIDTH ? ruled : listed)(results, screen);
  const total = `${screen.paint.bold(countGames(results))}: ${counts.join(', ') || 'nothing to audit'}`;
  return withoutLogCommands(`${[...rows, '', total, ...files.map(oneLine)].join('\n')}\n`);
}
