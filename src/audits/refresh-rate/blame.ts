import type { Blame } from '../../model/recordings/blame.ts';
import type { Identity, RateComparison } from '../../model/recordings/timed-play.ts';
import type { Fault } from '../../model/result.ts';
import { located } from '../audit.ts';
import { lineOf, strongestOf } from '../blame.ts';
import type { Group } from './groups.ts';

/** A number or a bar can be mistaken for any variable that changes as evenly. A proven statement names it for certain. */
export function identityOf(
  { identities, blame }: Pick<RateComparison, 'identities' | 'blame'>,
  look: string,
): Identity | undefined {
  const guessed = identities.find((identity) => identity.look === look);
  const { quantity, statements: [statement] = [] } =
    blame?.signals.find((each) => each.look === look && each.isProven) ?? {};
  const isShown = quantity === 'number' || quantity === 'length';
  const isOwnStep = statement?.flaw !== 'time' && statement?.flaw !== 'remainder' && quantity !== 'spawn';
  return statement?.variable && isOwnStep && (isShown || !guessed)
    ? { look, name: statement.variable, statements: [statement.source] }
    : guessed;
}

/** What the experiments found for a group's signals, its leader's first. */
export function blameOf(
  { blame, frameSteps = [] }: RateComparison,
  { leader, looks }: Group,
  isWholeGame: boolean,
): Blame {
  const isSpawn = ({ quantity }: { quantity: string }): boolean => quantity === 'spawn';
  const own = (blame?.signals ?? []).filter(
    (each) => isWholeGame || (looks.has(each.look) && isSpawn(each) === isSpawn(leader)),
  );
  const rankOf = ({ look, quantity }: (typeof own)[number]): number =>
    Number(look !== leader.look) * 2 + Number(quantity !== leader.quantity);
  const strongest = strongestOf(own.toSorted((a, b) => rankOf(a) - rankOf(b)));
  // What goes by frames and changes how the group is drawn is its likeliest cause, though no cure was seen.
  const alike = frameSteps.filter(({ look }) => looks.has(look));
  const steps = alike.length > 0 || strongest.statements.length > 0 ? alike : frameSteps;
  return strongest.isProven || !leader.fails || steps.length === 0
    ? strongest
    : { statements: steps.map(({ statement }) => statement), isProven: false };
}

/** Names an entity and the line to change. With no statement blamed, that is one which moves it, or the loop. */
export function placeOf(
  comparison: RateComparison,
  look: string,
  culprit: 'statement' | 'loop',
  blame?: Blame,
): Pick<Fault, 'entity' | 'source' | 'certainty' | 'changes' | 'related'> {
  const { name = look, statements = [] } = identityOf(comparison, look) ?? {};
  const loop = comparison.loop?.owner === 'game' ? comparison.loop : (comparison.blame?.callback ?? comparison.loop);
  const mover = blame?.likely ?? statements.find(({ owner }) => owner === 'game');
  const isLoopOwn = loop?.owner === 'game';
  const line = lineOf(blame, (culprit === 'loop' && isLoopOwn ? loop : mover) ?? loop ?? statements[0]);
  const related = [
    { label: 'The loop', source: loop },
    { label: 'Moved here', source: line.changes ? undefined : (mover ?? statements[0]) },
  ];
  return { entity: name, ...line, related: located(related.filter(({ source }) => source !== line.source)) };
}
