import type { HubGame } from '../model/recordings/hub.ts';
import type { Settings } from '../model/settings.ts';
import type { Trace } from '../model/trace.ts';
import { safeName } from '../target/parse-target.ts';
import { nameGiver } from './name-giver.ts';
import { type RecordOptions, record } from './record.ts';
import { redact } from './redact.ts';

export interface GameOnHub {
  /** Safe as a folder name, and unique on the hub. */
  name: string;
  title: string;
  /** With the steps into this game as `mount`. */
  settings: Settings;
  /** For `RecordOptions.known`, so that no game looks through the hub again. */
  known: RecordOptions['known'];
}

function nameOf({ title, url }: HubGame): string {
  const { pathname, search, hash } = new URL(url);
  return safeName(title || `${pathname}${search}${hash}`).toLowerCase();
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
  const giveName = nameGiver();
  return (recordings.hub?.games ?? []).map((game) => {
    const name = giveName(nameOf(game));
    return {
      name,
      title: game.title || name,
      settings: { ...settings, allGames: false, mount: game.open },
      known: recordings,
    };
  });
}
