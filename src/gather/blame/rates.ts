import { REQUESTS_FRAME } from '../../analysis/blame/fixes.ts';
import { likeliestOf, likelihoodOf } from '../../analysis/blame/likelihood.ts';
import { type Outcome, outcomeOf } from '../../analysis/blame/outcome.ts';
import {
  certainStepsOf,
  mirrorsOf,
  type Observed,
  observedOf,
  type Suspects,
  suspectsOf,
} from '../../analysis/blame/suspects.ts';
import { lastNameOf, startOf } from '../../analysis/code-names.ts';
import type { Assessed } from '../../analysis/timing/assess.ts';
import type { Differences } from '../../analysis/timing/differences.ts';
import { ranked } from '../../analysis/timing/timed.ts';
import type { Remedy } from '../../model/calls/sites.ts';
import type { Gameplay } from '../../model/recordings/gameplay.ts';
import type { Pairs, RateBlame, RateComparison } from '../../model/recordings/timed-play.ts';
import { pairedActionsOf } from '../../play/paired-actions.ts';
import { Budget } from '../budget.ts';
import type { GatherContext } from '../gatherer.ts';
import { playTurns, type Turn } from '../play-turns.ts';
import { Pursuit } from '../timed-play/pursuit.ts';
import { DocumentTallies } from './document-tallies.ts';
import { InstrumentedCode, type ServedSite } from './instrumented.ts';
import { findCure } from './search.ts';
import { Statements } from './statements.ts';

const SEED = 11;
const MOST = { targets: 6, loads: 20, pairsInTrial: 40, lossesInTrial: 2 };
/** Pairs, and shares of the time that is left: until the line of a failure is proven, and for any other line. */
const EFFORT = { needed: { pairs: 400, share: 0.3 }, spare: { pairs: 160, share: 0.12 } };

interface Finding {
  target: Assessed;
  remedies: Remedy[];
  isProven: boolean;
  /** Where no remedy cured it. */
  likely?: Observed<ServedSite>;
  observed: Observed<ServedSite>[];
}

/** One signal for each quantity of each look, in their order of weight. */
function targetsOf({ differences, unsettled }: Differences): Assessed[] {
  // The repeat stops at the first proof, so what is left unsettled beside a failure is most likely off too.
  const signals: Assessed[] = ranked([...differences, ...(differences.some(({ fails }) => fails) ? unsettled : [])]);
  const first = (signal: Assessed): boolean =>
    signal === signals.find(({ looks, quantity }) => looks.includes(signal.look) && quantity === signal.quantity);
  return signals.filter(first).slice(0, MOST.targets);
}

/** Plays the instrumented game with one remedy after another, and keeps those that make a signal keep time. */
async function experiment(
  context: GatherContext,
  code: InstrumentedCode,
  gameplay: Gameplay,
  { ratesHz, identities }: RateComparison,
  differences: Differences,
): Promise<Finding[]> {
  const targets = targetsOf(differences);
  const fails = differences.differences.some((each) => each.fails);
  const [referenceHz = 60] = ratesHz;
  const actions = pairedActionsOf(gameplay.controls);
  const budgets = { needed: new Budget(context, EFFORT.needed.share), spare: new Budget(context, EFFORT.spare.share) };
  const findings: Finding[] = [];
  let [played, loads] = [0, 0];
  function hasTime(): boolean {
    const purpose = fails && !findings.some(({ isProven }) => isProven) ? 'needed' : 'spare';
    return budgets[purpose].hasTime() && played < EFFORT[purpose].pairs && loads < MOST.loads;
  }

  function* trial(target: Assessed, remedies: Remedy[], tallies?: DocumentTallies): Generator<Turn, Outcome> {
    const pairs: Pairs = { windows: [], actions: [], playedMs: 0 };
    const pursuit = new Pursuit(pairs, [referenceHz, target.worstHz], actions);
    const loadsBefore = loads;
    for (let count = 0, read = 0; hasTime(); count++, played++) {
      // A wrong remedy may stop the game, in each load anew.
      const isBroken = remedies.length > 0 && loads - loadsBefore > MOST.lossesInTrial && read === 0;
      const { readings, outcome } = outcomeOf(target, pairs, pursuit.isLost || isBroken || count === MOST.pairsInTrial);
      if (outcome) return outcome;
      read = readings;
      const turn = pursuit.next(target, readings);
      yield code.with(remedies, tallies ? code.tallying(tallies, turn) : turn);
    }
    return 'unread';
  }

  function* blame(target: Assessed): Generator<Turn> {
    const proven = findings.filter(({ isProven }) => isProven);
    const applied = proven.flatMap(({ remedies }) => remedies);
    const tallies = new DocumentTallies();
    const before = yield* trial(target, applied, tallies);
    if (before === 'cured') {
      if (proven.length === 1) findings.push({ ...(proven[0] as Finding), target, isProven: false });
      return;
    }
    const observed = observedOf(tallies.all, code.sites, referenceHz).filter(
      ({ id }) => !applied.some(({ site }) => site === id),
    );
    const name = identities.find(({ look }) => look === target.look)?.name;
    const certain = new Set(certainStepsOf(observed).map(({ site }) => site));
    const likelihoods = new Map(
      observed.map((each) => [each.id, likelihoodOf(each, target, certain.has(each.id), name)]),
    );
    const likeliest = (remedies: Remedy[]): Remedy[] =>
      remedies.toSorted((a, b) => (likelihoods.get(b.site) ?? 0) - (likelihoods.get(a.site) ?? 0));
    const found = suspectsOf(observed);
    const mirrored = (remedies: Remedy[]): Remedy[] =>
      remedies.flatMap((remedy) => mirrorsOf(remedy, found.steps, code.sites));
    const steps = found.steps.filter((step) => mirrored([step])[0] === step);
    const suspects: Suspects = { ...found, steps: likeliest(steps), others: likeliest(found.others) };
    function* cures(remedies: Remedy[]): Generator<Turn, boolean> {
      return (yield* trial(target, [...applied, ...mirrored(remedies)])) === 'cured';
    }
    const cure = before === 'off' ? yield* findCure(cures, suspects) : undefined;
    // The entity that is off may have been away just when a remedy was tried.
    const isProven = !!cure && (yield* trial(target, applied)) === 'off' && (yield* cures(cure));
    const likely = cure ? undefined : likeliestOf(observed, suspects, target, likelihoods);
    const remedies = cure ?? [...suspects.limiters, ...suspects.steps].filter(({ site }) => site === likely?.id);
    findings.push({ target, remedies: mirrored(remedies), isProven, observed, likely });
  }

  function* plan(): Generator<Turn> {
    for (const target of targets) if (hasTime() && (played === 0 || code.sites.length > 0)) yield* blame(target);
  }
  await playTurns(context, plan(), {
    ...code.options,
    seed: SEED,
    onPlayed(_, load) {
      loads = load;
    },
  }).catch(() => {
    // A game that does not run with its code changed has still been measured, and keeps its likely lines.
  });
  return findings;
}

/** The function that runs a frame of the game: the one that asks for the next, else the outermost of the game's own. */
function loopOf({ remedies, observed, likely }: Finding): ServedSite | undefined {
  const requests = ({ site: { node, owner }, other, usual }: Observed): boolean =>
    node.type === 'CallExpression' &&
    REQUESTS_FRAME.test(lastNameOf(node.callee)) &&
    other.runs > usual.runs &&
    owner.body.type === 'BlockStatement' &&
    owner.body.body.length > 1;
  const root = observed.find(({ id }) => id === (remedies[0]?.site ?? likely?.id))?.usual.root;
  return (observed.find(requests) ?? observed.find(({ id }) => id === root))?.site;
}

/** Finds the statements behind the signals that are off, and proves them. */
export async function blameRates(
  context: GatherContext,
  gameplay: Gameplay,
  comparison: RateComparison,
  found: Differences,
): Promise<RateBlame> {
  const code = InstrumentedCode.of(context);
  const findings = await experiment(context, code, gameplay, comparison, found);
  const statements = new Statements(context);
  const siteOf = ({ site }: Remedy): ServedSite => code.sites[site] as ServedSite;
  const [first] = findings;
  const loop = first && loopOf(first);
  const suspects = new Map(
    findings.flatMap(({ observed }) =>
      suspectsOf(observed).steps.map((remedy) => [remedy.site, { remedy, observed }] as const),
    ),
  );

  for (const { remedies, observed } of findings.filter(({ isProven }) => isProven))
    for (const remedy of remedies) await statements.offer('proven', siteOf(remedy), observed, remedy);
  for (const { remedy, observed } of suspects.values())
    await statements.offer('suspect', siteOf(remedy), observed, remedy);
  if (loop) await statements.offer('loop', loop, []);

  const signalsBlamed = findings.map(async ({ target: { look, quantity }, remedies, isProven, observed, likely }) => {
    // A counter and the test of it must change together.
    const isAlone = remedies.length === 1 || remedies.every((remedy) => siteOf(remedy).kind !== 'test');
    const described = remedies.map((remedy) => statements.describe(siteOf(remedy), remedy, observed, isAlone));
    return {
      look,
      quantity,
      isProven,
      statements: (await Promise.all(described)).flat(),
      likely: likely && (await context.locate([{ url: likely.site.url, ...startOf(likely.site.operand) }])),
    };
  });
  return {
    signals: await Promise.all(signalsBlamed),
    perFrame: suspects.size,
    isThroughout: found.isThroughout,
    callback: loop && (await context.locate([{ url: loop.url, ...startOf(loop.owner) }])),
  };
}
