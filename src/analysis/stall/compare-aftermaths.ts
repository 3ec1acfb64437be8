// Loads repeat exactly. So in a game that takes no notice of how long it was hidden, all aftermaths are the same.
import type { Aftermath } from '../../model/recordings/absences.ts';
import { groupBy } from '../group-by.ts';
import { median } from '../statistics.ts';

/** Longer than any catching up that is allowed. */
export const BRIEF_ABSENCE_MS = 3000;
/** Too short for a game that plays on while hidden to be lost meanwhile. */
export const BLINK_MS = 100;
const CROWD = 10;
const MIN_APART_PX = 12;
/** Fixed steps may fall on other frames after another absence, which moves an entity by this share of its stride. */
const STRIDE_SHARE = 0.15;
/** A number that changed by less than this in play has no known rate. */
const MIN_CHANGE = 3;

export interface Twins {
  brief: Aftermath;
  long: Aftermath;
  /** Made where these two leave a doubt: no absence at all, a blink, and one of half the length. */
  none?: Aftermath;
  blink?: Aftermath;
  half?: Aftermath;
}

export function twinsOf(aftermaths: Aftermath[] = []): Twins | undefined {
  const [brief, ...longer] = aftermaths
    .filter(({ durationMs }) => durationMs > BLINK_MS)
    .sort((a, b) => a.durationMs - b.durationMs);
  const long = longer.pop();
  const [none, blink] = [0, BLINK_MS].map((ms) => aftermaths.find(({ durationMs }) => durationMs === ms));
  return brief && long && { brief, long, half: longer[0], none, blink };
}

/** The look that shows the world to be elsewhere after the long absence: the player, else most of those that move. */
function displacementIn(brief: Aftermath, long: Aftermath): { look: string; px: number } | undefined {
  const [one, other] = brief.places.length >= long.places.length ? [brief, long] : [long, brief];
  const all = [...groupBy(one.places, ({ look }) => look)].map(([look, places]) => {
    // A sprite may show another frame, and so have another look.
    const gaps = places.map(({ x, y, stridePx }) => {
      const px = Math.min(...other.places.map((place) => Math.hypot(place.x - x, place.y - y)));
      return px > Math.max(MIN_APART_PX, STRIDE_SHARE * stridePx) ? px : 0;
    });
    return { look, px: median(gaps), isSteered: places[0].isSteered, count: places.length };
  });
  // In a crowd of sparks, some spark is always near where another was.
  const telling = all.filter(({ px, count }) => px > 0 || count < CROWD);
  const looks = telling.length > 2 ? telling : all;
  const displaced = looks.filter(({ px }) => px > 0).sort((a, b) => Number(b.isSteered) - Number(a.isSteered));
  const others = looks.filter(({ isSteered }) => !isSteered);
  const isPlayerUnmoved = looks.some(({ isSteered, px }) => isSteered && px === 0);
  const isMajority = displaced.length > (isPlayerUnmoved ? others.length - 0.5 : looks.length / 2);
  return !long.runsOnTimer && other.places.length > 0 && isMajority ? displaced[0] : undefined;
}

/** Scenery that wraps may come round to the same place after one absence, but hardly after two. */
export const displacementOf = ({ brief, long, half }: Twins): ReturnType<typeof displacementIn> =>
  displacementIn(brief, long) ?? (half && displacementIn(half, long) && displacementIn(brief, half));

/**
 * The look of which most more came into view after the long absence. It is confirmed if half the absence gave about half.
 * What stands still counts only if it is the look that had `grown` on the return from another absence.
 */
export function lateGrowthOf(
  { brief, long, half }: Twins,
  minAdded: number,
  grown?: string,
): { look: string; added: number; isConfirmed: boolean } | undefined {
  const countIn = ({ peaks }: Aftermath, look: string): number =>
    Math.max(0, ...peaks.filter((peak) => peak.look === look).map(({ count }) => count));
  return long.peaks
    .filter(({ look, isStill }) => !isStill || look === grown)
    .map(({ look, count }) => {
      const added = count - countIn(brief, look);
      const share = half ? (countIn(half, look) - countIn(brief, look)) / added : 0;
      return { look, added, isConfirmed: share >= 0.25 && share <= 0.75 };
    })
    .filter(({ look, added }) => !long.runsOnTimer && added >= Math.max(minAdded, countIn(brief, look) / 2))
    .sort((a, b) => Number(b.isConfirmed) - Number(a.isConfirmed) || b.added - a.added)[0];
}

export interface Bill {
  look: string;
  isBar: boolean;
  /** How much more it changed over the long absence, and how fast it changes in play. */
  leap: number;
  perSecond: number;
  /** The play that this change stands for, over the extra time away. */
  share: number;
}

/** The numbers and bars that go on changing for as long as the tab is hidden. */
export function billsOf({ brief, long }: Twins): Bill[] {
  return brief.readouts.flatMap(({ kind, look, leap: briefLeap, change, changeMs }, _, all) => {
    const isAlone = all.filter((other) => other.look === look && other.kind === kind).length === 1;
    const later = long.readouts.find((other) => other.look === look && other.kind === kind);
    if (!later || !isAlone || Math.abs(change) < MIN_CHANGE) return [];
    const perSecond = (1000 * change) / changeMs;
    const share = (1000 * (later.leap - briefLeap)) / perSecond / (long.durationMs - brief.durationMs);
    return [{ look, isBar: kind === 'length', leap: later.leap, perSecond, share }];
  });
}

/** Input is answered with no absence, and not after a blink. A new text may be a pause menu that was not understood. */
export const hasDeadControls = ({ none, blink }: Twins): boolean =>
  !!none?.answers && blink?.answers === false && blink.prompts.every((prompt) => none.prompts.includes(prompt));

/** After the long absence alone, the page was left, or something new is written and nothing moves any more. */
export function isRoundLost({ brief, long }: Twins): boolean {
  const hasStopped = !long.places.some(({ isSteered }) => isSteered) && long.places.length < brief.places.length;
  return (
    (long.hasLeftPage && !brief.hasLeftPage) ||
    (hasStopped && long.prompts.some((prompt) => !brief.prompts.includes(prompt)))
  );
}
