import boundGap from '../../page/drop-in/bound-gap.ts?readable';
import holdTimers from '../../page/drop-in/hold-timers.ts?readable';
import pace from '../../page/drop-in/pace.ts?readable';
import tieDate from '../../page/drop-in/tie-date.ts?readable';

const FILE_NAME = 'loop-audit-fix.js';

/** In the order in which they must run. */
const PARTS = {
  gap: {
    does: 'Cuts gaps in the clock to 100 ms, and holds timers while the page is hidden.',
    code: boundGap + holdTimers,
    cost: 'No timer runs while the tab is hidden, and below 10 frames a second the game slows down.',
  },
  date: {
    does: 'Leaves the same gaps out of Date.',
    code: tieDate,
    cost: 'Date falls behind the real time by the time spent hidden, until the page is reloaded.',
  },
  pace: {
    does: 'Gives the page at most 60 animation frames a second.',
    code: pace,
    cost: 'No frames above 60 a second, so a fast display shows no smoother motion.',
  },
};

export type DropInPart = keyof typeof PARTS;

/** A script for the author's page, made of these parts and no others. */
export function dropIn(wanted: DropInPart[]) {
  const parts = Object.entries(PARTS).flatMap(([name, part]) => (wanted.includes(name as DropInPart) ? [part] : []));
  const sections = parts.map(({ does, cost, code }) => `// ${does}\n// ${cost}\n${code}`);
  return {
    script: [
      "// Written by loop-audit --try-fix. Load it before any other script of the game's page.\n",
      ...sections,
    ].join('\n'),
    fileName: FILE_NAME,
    tag: `<script src="${FILE_NAME}"></script>`,
    cost: parts.map(({ cost }) => cost).join(' '),
  };
}
