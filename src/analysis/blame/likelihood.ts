import { WINDOW } from '../../model/recordings/timed-play.ts';
import { median } from '../statistics.ts';
import type { Assessed } from '../timing/assess.ts';
import { textOf } from './shapes.ts';
import type { Site } from './sites.ts';
import { addingOf, type Observed, paceOf, type Suspects, sizeOf } from './suspects.ts';

const AXIS_NAMES: Record<string, RegExp> = { x: /x$|left|right/i, y: /y$|top|bottom/i, turn: /rot|angle/i };
const SAME_SPEED = 0.15;

/** How likely a site is to be behind a signal, which decides the order of the experiments. `name` is the signal's variable. */
export function likelihoodOf(
  { site, usual }: Observed<Site & { text: string }>,
  signal: Assessed,
  isCertainStep: boolean,
  name = '',
): number {
  const written = site.target ? textOf(site.text, site.target) : '';
  const words = new Set(written.split(/\W+/));
  const stepPx = (median(signal.readings.map(({ reference }) => reference)) * 1000) / WINDOW.cellMs / usual.rateHz;
  return (
    name.split(/\W+/).filter((word) => word && words.has(word)).length +
    4 * Number(isCertainStep) +
    Number(AXIS_NAMES[signal.quantity]?.test(written) ?? false) +
    2 * Number(signal.measure === 'speed' && Math.abs(Math.log(sizeOf(usual) / stepPx)) < SAME_SPEED) +
    2 * Number(signal.quantity === 'spawn' && (site.kind === 'test' || site.kind === 'count'))
  );
}

/**
 * The site that most likely takes part in a fault that no remedy cured. Beside the suspects, that may be a step which
 * feeds on its own result, and so depends on its length, or one whose sum is off as the signal is.
 */
export function likeliestOf<S extends Site & { text: string }>(
  observed: Observed<S>[],
  { limiters, steps }: Suspects,
  { ratio }: Assessed,
  likelihoods: Map<number, number>,
): Observed<S> | undefined {
  const scoreOf = ({ id, site: { kind, text, operand, target }, usual, other }: Observed<S>): number => {
    const feedsBack =
      kind === 'decay' || kind === 'ease' || (!!target && textOf(text, operand).includes(textOf(text, target)));
    const isOffAlike = Math.log(paceOf(other) / paceOf(usual)) / Math.log(ratio) > 0.5;
    return (
      (likelihoods.get(id) ?? 0) +
      3 * Number(feedsBack) +
      2 * Number(isOffAlike) +
      2 * Number(steps.some(({ site }) => site === id))
    );
  };
  const limiter = observed.find(({ id }) => id === limiters[0]?.site);
  return (
    limiter ??
    addingOf(observed)
      .filter((each) => scoreOf(each) > 1)
      .sort((a, b) => scoreOf(b) - scoreOf(a))[0]
  );
}
