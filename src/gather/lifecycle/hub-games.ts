import type { Link } from '../../model/calls/resources.ts';
import type { HubGame } from '../../model/recordings/hub.ts';
import type { Step } from '../../model/step.ts';
import { withoutSecretParameters } from '../../target/hide-secrets.ts';

/** Another page or view, and the link or option that opens it. */
export interface Destination {
  link: Link;
  name: string;
  open: Step[];
  url: string;
  /** It is an item of a dropdown. */
  wasChosen: boolean;
  /** A canvas or a loop started there. */
  plays: boolean;
}

const listOf = ({ link }: Destination, all: Destination[]): Destination[] =>
  all.filter((other) => other.link.listKey === link.listKey);

/** A turn-based game, or one behind a Play button, looks like any page. It counts when it is listed among games. */
function gamesAmong(all: Destination[]): Destination[] {
  function isGame(one: Destination): boolean {
    const list = listOf(one, all);
    const playing = list.filter(({ plays }) => plays).length;
    // A site's menu mixes games with its other pages. A dropdown that swaps one view does not.
    return one.plays || playing * 2 > list.length || (one.wasChosen && !one.link.href && playing > 0);
  }
  const games = all.filter(isGame);
  return games.length > 0 ? games : (all.map((one) => listOf(one, all)).sort((a, b) => b.length - a.length)[0] ?? []);
}

/** The last word of an address, as in `/games/snake/` or `?game=snake`. */
function slugOf(url: string): string {
  const { pathname, search, hash } = new URL(withoutSecretParameters(url));
  const parts = `${pathname.replace(/(index)?\.html?$/i, '')}${search}${hash}`.split(/[/?#=&]/).filter(Boolean);
  return (parts.at(-1) ?? '').replace(/(%[\da-f]{2})+/gi, (coded) =>
    Buffer.from(coded.replaceAll('%', ''), 'hex').toString(),
  );
}

/** Each game once, however many links lead to it. */
export function listGames(destinations: Destination[], hubUrl: string): HubGame[] {
  const games = gamesAmong(destinations);
  // Buttons may all lead to one address, and choose the game in another way.
  const isOwnAddress = (one: Destination): boolean =>
    one.url !== hubUrl &&
    !listOf(one, games).some((other) => other.url === one.url && other.name !== one.name && !other.link.href);
  const keyOf = (one: Destination): string => (isOwnAddress(one) ? one.url : one.name || JSON.stringify(one.open));

  const listed = [...new Set(games.map(keyOf))].map((key) => {
    const twins = games.filter((one) => keyOf(one) === key);
    // The list of all games names them better than a banner's "Play now" does.
    const [best] = twins.toSorted(
      (a, b) =>
        Number(!a.name) - Number(!b.name) ||
        listOf(b, games).length - listOf(a, games).length ||
        a.open.length - b.open.length,
    ) as [Destination];
    const [shortest] = [best, ...twins].sort((a, b) => a.open.length - b.open.length) as [Destination];
    const isRepeat = ({ link }: Destination, index: number) =>
      !!link.href && twins.findIndex((twin) => twin.link.href === link.href) < index;
    const linkTexts = twins
      .filter((one, index) => !one.wasChosen && !isRepeat(one, index))
      .map((one) => ({ text: one.link.text, order: games.indexOf(one) }));
    return { title: best.name, url: best.url, open: shortest.open, plays: best.plays, linkTexts };
  });
  const isTelling = (title: string): boolean => !!title && listed.filter((game) => game.title === title).length === 1;
  return listed.map((game) =>
    isTelling(game.title) || game.url === hubUrl ? game : { ...game, title: slugOf(game.url) },
  );
}
