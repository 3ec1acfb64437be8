import type { Entity, Sample } from '../../model/recordings/timed-play.ts';
import { spanOf, TRAVEL_PX } from '../path.ts';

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

/** A frame counter shows the display, and is no part of play. So texts count only where they travel, and numbers never. */
function drawnIn({ entities, gauges, events }: Sample): Map<string, string> {
  const travels = ({ xs, ys }: Entity): boolean => Math.max(spanOf(xs), spanOf(ys)) >= TRAVEL_PX;
  const isText = ({ look }: { look: string }): boolean => look.startsWith('text ');
  const drawn = [
    ...entities
      .filter((entity) => !isText(entity) || travels(entity))
      .map(({ look, xs, ys, angles }) => ({ look, xs, ys, angles })),
    ...gauges
      .filter((gauge) => gauge.kind !== 'number' && !isText(gauge))
      .map(({ look, values }) => ({ look, values })),
    ...events.filter((event) => !isText(event)),
  ];
  return new Map(drawn.map((each) => [JSON.stringify(each), each.look]));
}

/** The look of something that two loads with the same inputs and random numbers drew differently, however little. */
export function strayLookOf(first: Sample[], second: Sample[]): string | undefined {
  const [a, b] = [first, second].map((samples) => new Map(samples.flatMap((sample) => [...drawnIn(sample)])));
  return [...(a ?? []), ...(b ?? [])].find(([key]) => a?.has(key) !== b?.has(key))?.[1];
}
