import type { Door } from '../model/calls/ledger.ts';
import type { HubGame } from '../model/recordings/hub.ts';
import { attempt } from './attempt.ts';
import { hasEntered } from './lifecycle/find-ways.ts';
import { ask, land, premisesOf } from './lifecycle/premises.ts';
import { click } from './lifecycle/ways.ts';
import { errorsOf } from './observe.ts';
import type { Scenario, Studio } from './scenario.ts';

interface Room extends HubGame {
  family: string;
  /** A canvas or a loop started there. */
  plays: boolean;
}

/** What lies behind a door, when it is another page or another view. */
function lookBehind(studio: Studio, { selector, text, family }: Door): Promise<Room | undefined> {
  return studio.open({ ledger: true }, async (session) => {
    await land(studio, session);
    const before = await premisesOf(session);
    const { documents } = session;
    const open = click(selector);
    await session.call('markScenery');
    const { length: thrown } = await errorsOf(session);
    if (await attempt(() => session.perform(open))) return undefined;
    // A game that throws as it opens shows nothing, and must not drop off the list for that.
    if (!(await hasEntered(session, before)) && (await errorsOf(session)).length === thrown) return undefined;
    const { url, loops } = await premisesOf(session);
    const hasLoop = loops > (session.documents === documents ? before.loops : 0);
    return { title: text, url, open, family, plays: hasLoop || (await ask(session, 'findStage')) === 'canvas' };
  });
}

/** A turn-based game, or one behind a Play button, looks like any page. It counts when it is listed among games. */
function gamesAmong(rooms: Room[]): Room[] {
  const listOf = (room: Room) => rooms.filter(({ family }) => family === room.family);
  const games = rooms.filter(
    (room) => room.plays || listOf(room).filter(({ plays }) => plays).length * 2 > listOf(room).length,
  );
  return games.length > 0 ? games : (rooms.map(listOf).sort((a, b) => b.length - a.length)[0] ?? []);
}

export const recordHub: Scenario<'hub'> = async (studio) => {
  const { doors, url } = await studio.open({ ledger: true }, async (session) => {
    await land(studio, session);
    return premisesOf(session);
  });
  // A card often links twice to its game, by its picture and by its title.
  const distinct = doors.filter((door) => {
    const twins = doors.filter(({ href }) => href === door.href && !href?.endsWith('#'));
    return (
      !door.href || twins.length === 0 || (door.href !== url && door === (twins.find(({ text }) => text) ?? twins[0]))
    );
  });
  const rooms = await Promise.all(distinct.map((door) => lookBehind(studio, door)));
  const games = gamesAmong(rooms.filter((room) => room !== undefined));
  return { games: games.length < 2 ? [] : games.map(({ title, url, open }) => ({ title, url, open })) };
};
