import { type Command, InvalidArgumentError, Option } from 'commander';
import { FORMATS } from '../config/options.ts';
import { DEFAULT_SETTINGS } from '../model/settings.ts';
import { DEFAULT_FORMATS } from '../run/plan.ts';

export interface Flag {
  flags: string;
  about: string;
  /** Shown, never applied: a flag that is not given leaves the config file's value alone. */
  fallback?: string;
  /** The only commands that take it. */
  commands?: string[];
  parse?(text: string, previous: unknown): unknown;
}

function list(text: string, previous: string[] = []): string[] {
  const items = text.split(/[,\s]+/).filter(Boolean);
  if (items.length === 0) throw new InvalidArgumentError('Give at least one value.');
  return [...previous, ...items];
}

function assignment(text: string, pattern: RegExp, form: string): string[] {
  const parts = pattern.exec(text)?.slice(1);
  if (!parts) throw new InvalidArgumentError(`Write it as ${form}.`);
  return parts;
}

function threshold(text: string, previous: Record<string, object> = {}) {
  const [id = '', name = '', value] = assignment(text, /^([\w-]+)\.([\w-]+)=(\S+)$/, 'audit.name=number');
  return { ...previous, [id]: { ...previous[id], [name]: Number(value) } };
}

function level(text: string, previous: object = {}) {
  const [id = '', value] = assignment(text, /^([\w-]+)=(\w+)$/, 'audit=fail, audit=warn or audit=off');
  return { ...previous, [id]: value };
}

const { rates, cycles, playMs, stallMs, viewport, timeoutMs } = DEFAULT_SETTINGS;
const AUTOMATIC = 'found automatically';

export const FLAGS = {
  Playing: [
    { flags: '--start <steps>', about: 'Steps that lead to gameplay', fallback: AUTOMATIC },
    { flags: '--recording <file>', about: 'Replay what was saved by loop-audit play, and audit that too' },
    { flags: '--mount <steps>', about: 'Steps into the game', fallback: AUTOMATIC },
    { flags: '--unmount <steps>', about: 'Steps out of the game', fallback: AUTOMATIC },
    {
      flags: '--rates <hz,…>',
      about: 'Display rates; the first is the reference',
      fallback: rates.join(','),
      parse: (text) => list(text).map((rate) => Number(rate.replace(/hz$/i, ''))),
    },
    { flags: '--cycles <count>', about: 'Mount cycles', fallback: String(cycles), parse: Number },
    { flags: '--play <time>', about: 'Game time played in each cycle', fallback: `${playMs / 1000}s` },
    { flags: '--stall <time>', about: 'The longest time in a hidden tab', fallback: `${stallMs / 1000}s` },
    { flags: '--viewport <size>', about: 'Size of the window', fallback: `${viewport.width}x${viewport.height}` },
    { flags: '--timeout <time>', about: 'Real time allowed for one game', fallback: `${timeoutMs / 60_000}m` },
    { flags: '--all-games', about: 'On a hub, audit every game that it links to' },
    {
      flags: '--games <names>',
      about: 'Only these games of a hub, comma-separated; * stands for any text',
      commands: ['loop-audit', 'init'],
      parse: (text, previous) => [...((previous as string[]) ?? []), ...text.split(',').map((name) => name.trim())],
    },
    {
      flags: '--list-games',
      about: "Print a hub's games and their mount steps, and audit none",
      commands: ['loop-audit'],
    },
    { flags: '--try-fix', about: 'Audit again with a drop-in fix, and write it if it works' },
    { flags: '--heap-snapshot', about: 'Save heap snapshots beside the report' },
  ],
  Judging: [
    { flags: '--only <ids>', about: 'Audits to run, comma-separated', fallback: 'all', parse: list },
    { flags: '--skip <ids>', about: 'Audits to leave out', parse: list },
    { flags: '--catch-up', about: 'The game is meant to make up the time in a hidden tab, as idle games are' },
    { flags: '--profile <name or file>', about: "A portal's rules, for the portal audit" },
    { flags: '--threshold <audit.name=number>', about: 'Change a threshold; repeatable', parse: threshold },
    {
      flags: '--level <audit=level>',
      about: "Make an audit's findings fail or warn, or turn it off; repeatable",
      parse: level,
    },
    { flags: '--strict', about: 'Fail on warnings and on anything inconclusive' },
    { flags: '--baseline <file>', about: 'Accept the findings in this file; only new or worse ones count' },
  ],
  Output: [
    { flags: '--json', about: 'Print the result as JSON, and nothing else on stdout' },
    { flags: '--out <folder>', about: 'Where the reports and the saved run go', fallback: 'reports/<game>/' },
    {
      flags: '--format <names>',
      about: `Any of ${FORMATS.join(', ')}`,
      fallback: DEFAULT_FORMATS.join(','),
      parse: list,
    },
    { flags: '--open', about: 'Open the HTML report' },
    { flags: '--config <file>', about: 'Config file', fallback: 'loop-audit.config.ts, .js or .json' },
    { flags: '--no-config', about: 'Read no config file' },
  ],
  'Browser and network': [
    { flags: '--local-only', about: "The browser reaches the target's own host and port, and nothing else" },
    {
      flags: '--allow-private',
      about: 'Let a game reach any loopback or private address, and a batch audit games at private ones',
    },
    { flags: '--no-allow-private', about: 'Refuse those, whatever the config file says' },
    { flags: '--allow-writes', about: 'Let automatic play send POSTs, beacons and socket messages to real servers' },
    { flags: '--no-sdk-stand-ins', about: "Load the portals' real SDKs in place of the stand-ins" },
    {
      flags: '--browser <path>',
      about: 'Chrome, Chromium or Edge to use; also LOOP_AUDIT_BROWSER',
      fallback: AUTOMATIC,
    },
    { flags: '--headed', about: 'Show the browser while it audits', commands: ['loop-audit'] },
    {
      flags: '--no-sandbox',
      about: "Run without the browser's sandbox. Where it cannot start, a ZIP, a public URL or a batch needs this",
    },
  ],
} satisfies Record<string, Flag[]>;

export function addAuditOptions(command: Command, groups: Record<string, Flag[]>): void {
  for (const [group, entries] of Object.entries(groups)) {
    for (const { flags, about, fallback, commands, parse } of entries) {
      if (commands && !commands.includes(command.name())) continue;
      const option = new Option(flags, fallback ? `${about} (default: ${fallback})` : about).helpGroup(`${group}:`);
      command.addOption(parse ? option.argParser(parse) : option);
    }
  }
}
