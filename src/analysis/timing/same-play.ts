import { type Entity, type Sample, WINDOW } from '../../model/recordings/timed-play.ts';
import { spanOf } from '../path.ts';

/** A display runs 0.4% slow, which a step that now goes by time makes up. That may move a bounce or a spawn by a frame. */
const SLACK = { px: 6, share: 0.08 };
const SAME_SHARE = 0.9;

function isSamePath(a: number[], b: number[]): boolean {
  if (a.length === 0 || b.length === 0) return a.length === b.length || spanOf([...a, ...b]) <= SLACK.px;
  const slackPx = SLACK.px + SLACK.share * spanOf(a);
  return a.every((value, at) => Math.abs(value - (b[at] ?? value)) <= slackPx);
}

const isSame = (a: Entity, b: Entity): boolean =>
  a.look === b.look && a.from === b.from && isSamePath(a.xs, b.xs) && isSamePath(a.ys, b.ys);

/** The entities of either sample that the other does not have in the same places. */
const straysOf = (a: Sample, b: Sample): Entity[] =>
  [[a, b] as const, [b, a] as const].flatMap(([own, other]) =>
    own.entities.filter((entity) => !other.entities.some((each) => isSame(entity, each))),
  );

/** Whether two loads with the same inputs and random numbers drew nearly all entities in the same places. */
export function isSamePlay(first: Sample[], second: Sample[]): boolean {
  if (first.length === 0 || first.length !== second.length) return false;
  const strays = first.flatMap((sample, at) => straysOf(sample, second[at] as Sample));
  return strays.length <= (1 - SAME_SHARE) * [...first, ...second].flatMap(({ entities }) => entities).length;
}

/** The first entity that two such loads drew in different places, and by when. */
export function partingOf(first: Sample[], second: Sample[]): { look: string; byMs: number } | undefined {
  let byMs = 0;
  for (const [at, sample] of first.slice(0, second.length).entries()) {
    byMs += sample.cells * WINDOW.cellMs;
    const [stray] = straysOf(sample, second[at] as Sample);
    if (stray) return { look: stray.look, byMs };
  }
  return undefined;
}
