import { TURN_RADIUS_PX } from '../../analysis/path.ts';
import type { Assessed } from '../../analysis/timing/assess.ts';
import { isAxis, type Measure, type Quantity } from '../../analysis/timing/reading.ts';
import type { Chart, Exhibit, Replay, Table } from '../../model/exhibit.ts';
import type { Film } from '../../model/recordings/pictures.ts';
import { ACTION, type RateComparison, WINDOW } from '../../model/recordings/timed-play.ts';
import { type Figures, figuresOf, ratioTexts } from './figures.ts';
import { nameOf } from './naming.ts';
import { times } from './wording.ts';

export interface Row extends Figures {
  name: string;
  look?: string;
}

interface Shown {
  /** It gives the name. */
  leader: Assessed;
  /** It gives the figures, and may be of another entity that goes alike. */
  clearest: Assessed;
}

const MAX_CHARTS = 3;
const DEGREES_A_PX = 180 / Math.PI / TURN_RADIUS_PX;
/** The table is of speeds, so a row of anything else says what it is of. */
const MEASURES: Partial<Record<Measure, string>> = { acceleration: 'acceleration', reach: 'distance', count: 'count' };
const PLOTTED: Partial<Record<Quantity, string>> = {
  x: 'Distance left or right',
  y: 'Distance up or down',
  turn: 'Degrees turned',
  length: 'Change in length',
  size: 'Change in size',
  opacity: 'Change in opacity',
  number: 'Change in the number',
};

export function speedTable(rows: Row[], [referenceHz, ...ratesHz]: number[]): Table {
  const cells = rows.map((row) => ratesHz.map((rateHz) => ratioTexts(row).get(rateHz) ?? '–'));
  const notes = [
    cells.flat().some((cell) => /±|\d–/.test(cell)) && 'A figure with ± or a range rests on few or uneven readings.',
    cells.flat().includes('–') && 'A dash means that it was not timed at that rate.',
  ].filter(Boolean);
  return {
    type: 'table',
    title: 'Speed on each display',
    headline: true,
    columns: ['', ...[referenceHz, ...ratesHz].map((rateHz) => `${rateHz} Hz`)],
    rows: rows.map(({ name }, at) => [name, times(1), ...(cells[at] ?? [])]),
    ...(rows.some(({ look }) => look) && { looks: rows.map(({ look = '' }) => look) }),
    ...(notes.length > 0 && { note: notes.join(' ') }),
  };
}

/** A name is that of one variable, and the plot may be of another: `human.angle` becomes `human` over a plot of y. */
const withoutOtherAxis = (name: string, quantity: Quantity): string =>
  name.replace(/\._?(x|y|z|angle|rotation(?:\._?[xyz])?)(?=\)?$)/, (whole, part) =>
    quantity === (part.length === 1 ? part : 'turn') ? whole : '',
  );

/** The two parts of the pair that is most typical of a signal's worst rate. */
function pairChart({ leader, clearest }: Shown, comparison: RateComparison): Chart[] {
  // A plot must be of the entity in its title.
  const signal = clearest.look === leader.look ? clearest : leader;
  const name = nameOf(signal, comparison);
  const [referenceHz] = comparison.ratesHz;
  const { readings, worstHz, ratio, action, quantity } = signal;
  const unlikeness = ({ reference, other }: (typeof readings)[number]): number =>
    Math.abs(Math.log(other / reference / ratio));
  const [typical] = readings
    .filter(({ rateHz, curves, reference, other }) => rateHz === worstHz && curves && reference * other > 0)
    .sort((a, b) => unlikeness(a) - unlikeness(b));
  if (!typical?.curves) return [];
  // Windows are compared by their speeds, so over the same time. An action is shown to its end.
  const length = action ? Infinity : Math.min(...typical.curves.map((curve) => curve.length));
  const series = typical.curves
    .map((curve) => curve.slice(0, length))
    .map((curve, part) => ({
      label: `${part === 0 ? referenceHz : worstHz} Hz`,
      x: curve.map((_, line) => line * (action ? ACTION : WINDOW).cellMs),
      y: curve.map((value) => Math.abs(value - (curve[0] as number)) * (quantity === 'turn' ? DEGREES_A_PX : 1)),
    }));
  const subject = withoutOtherAxis(name, quantity).replace(/^the turning of /, '');
  const verb = quantity === 'turn' ? 'turns' : isAxis(quantity) ? 'goes' : 'changes';
  return [
    {
      type: 'chart',
      title: `How ${isAxis(quantity) ? 'far' : 'much'} ${subject} ${verb} ${action ? `after "${action}"` : 'in the same time'}`,
      xLabel: 'Game time (ms)',
      yLabel: PLOTTED[quantity] ?? 'Change',
      yUnit: quantity === 'x' || quantity === 'y' ? 'px' : 'count',
      series,
    },
  ];
}

/** A film in which the lanes never part shows nothing of the fault. */
function replayOf({ input, timesMs, lanes, viewport }: Film): Replay[] {
  if (new Set(lanes.map(({ pictures }) => pictures.join())).size < 2) return [];
  return [
    {
      type: 'replay',
      title: `The same play on each display: ${input}`,
      timesMs,
      viewport,
      lanes: lanes.map(({ rateHz, pictures, boxes }) => ({ label: `${rateHz} Hz`, images: pictures, boxes })),
    },
  ];
}

/** The table of these signals, the replay, and charts of the first few. */
export function speedExhibits(shown: Shown[], comparison: RateComparison, film?: Film): Exhibit[] {
  const { ratesHz } = comparison;
  const rows = shown.map(({ leader, clearest }) => ({
    name: [nameOf(leader, comparison), MEASURES[clearest.measure]].filter(Boolean).join(': '),
    look: leader.look,
    ...figuresOf(clearest),
  }));
  return [
    ...(rows.length > 0 ? [speedTable(rows, ratesHz)] : []),
    ...(film ? replayOf(film) : []),
    ...shown.slice(0, MAX_CHARTS).flatMap((each) => pairChart(each, comparison)),
  ];
}
