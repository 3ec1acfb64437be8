import { AuditError } from '../model/errors.ts';
import type { HubGame } from '../model/recordings/hub.ts';
import type { Settings } from '../model/settings.ts';
import type { Trace } from '../model/trace.ts';
import { redactorFor, withoutSecretParameters } from '../target/hide-secrets.ts';
import { safeName } from '../target/parse-target.ts';
import { nameGiver } from './name-giver.ts';
import { record } from './record/record.ts';
import type { RecordOptions } from './record/record-options.ts';
import { redact } from './redact.ts';

export interface GameOnHub {
  /** Safe as a folder name, and unique on the hub. */
  name: string;
  /** What a baseline from 0.1.0 calls it: the text of a link to it, such as `play-2`. */
  formerNames: string[];
  title: string;
  /** With the steps into this game as `mount`. */
  settings: Settings;
  /** For `RecordOptions.known`, so that no game looks through the hub again. */
  known: RecordOptions['known'];
}

function nameOf(title: string, url: string): string {
  const { pathname, search, hash } = new URL(url);
  return safeName(title || `${pathname}${search}${hash}`).toLowerCase();
}

export function nameGames(games: HubGame[]): Pick<GameOnHub, 'name' | 'formerNames'>[] {
  const [giveName, giveFormerName] = [nameGiver(), nameGiver()];
  const names = games.map(({ title, url }) => giveName(nameOf(title, withoutSecretParameters(url))));
  const former = games
    .flatMap((game) => (game.linkTexts ?? []).map((link) => ({ ...link, game })))
    .sort((a, b) => a.order - b.order)
    .map(({ text, game }) => ({ game, name: giveFormerName(nameOf(text, game.url)) }))
    .filter(({ name }) => !names.includes(name));
  return names.map((name, index) => ({
    name,
    formerNames: former.filter(({ game }) => game === games[index]).map((each) => each.name),
  }));
}

/** The games that a hub links to, in the page's order, or the trace of a failed look. A page that is no hub has none. */
export async function findGames(
  target: string,
  settings: Settings,
  options: RecordOptions,
): Promise<GameOnHub[] | Trace> {
  const trace = await record(target, settings, ['hub'], options);
  const { recordings, failures } = trace;
  const error = trace.error ?? (failures.hub && `The hub's games could not be listed. ${failures.hub}`);
  if (error) return redact({ ...trace, error }, options.credentials);
  const clean = redactorFor(target);
  const games = recordings.hub?.games.map((game) => ({ ...game, title: clean(game.title) })) ?? [];
  return nameGames(games).map(({ name, formerNames }, index) => ({
    name,
    formerNames,
    title: games[index]?.title || name,
    settings: { ...settings, allGames: false, mount: games[index]?.open },
    known: recordings,
  }));
}

/** For when the user has not said so. A game's page may link to other games, and "Easy" and "Hard" are no games. */
export async function isSurelyHub(target: string, games: GameOnHub[], options: RecordOptions): Promise<boolean> {
  const [first] = games;
  const hub = first?.known?.hub;
  const playing = hub?.games.filter(({ plays }) => plays) ?? [];
  if (!first || hub?.isGamePage || playing.length < 2) return false;
  if (new Set(playing.map(({ url }) => url)).size > 1) return true;
  const { recordings } = await record(target, { ...first.settings, mount: playing[0]?.open }, ['entrance'], options);
  return !!recordings.entrance?.passage;
}

function matches(pattern: string, { name, title }: { name: string; title?: string }): boolean {
  const parts = pattern.split('*').map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'));
  const whole = new RegExp(`^${parts.join('.*')}$`, 'i');
  return whole.test(name) || whole.test(title ?? name);
}

/** Those that `--games` names. A pattern that names none is a mistake, which must not pass as a clean run. */
export function pickGames<Game extends { name: string; title?: string }>(games: Game[], patterns?: string[]): Game[] {
  if (!patterns) return games;
  const unknown = patterns.find((pattern) => !games.some((game) => matches(pattern, game)));
  if (unknown === undefined) return games.filter((game) => patterns.some((pattern) => matches(pattern, game)));
  const names = games.map(({ name }) => name).join(', ');
  throw new AuditError('usage', `--games: no game is called "${unknown}". There are: ${names}.`);
}
