const share = (rows, counts) => ({ count: rows.filter(counts).length, of: rows.length });

const caught = (audits) => share(audits, ({ grade }) => grade === 'caught');

const isFalseAlarm = ({ timing, stall, wronglyFailed }) =>
  wronglyFailed.length > 0 || [timing, stall].some(({ grade }) => grade === 'false-alarm');

/** The figures for a list of graded games. */
export function summarize(rows) {
  const timings = rows.map(({ timing }) => timing).filter(({ grade }) => grade !== 'unscored');
  const labelled = (wanted) => timings.filter(({ label }) => label === wanted);
  const stalls = rows.map(({ stall }) => stall).filter(({ label, grade }) => label !== 'safe' && grade !== 'unscored');
  const controls = rows.map((row) => row.controls).filter(({ found }) => found !== undefined);
  return {
    dependent: caught(labelled('dependent')),
    partial: caught(labelled('partial')),
    stalls: caught(stalls),
    falseAlarms: rows.filter(isFalseAlarm).length,
    warned: share(labelled('independent'), ({ verdict }) => verdict === 'warn'),
    undecided: share(timings, ({ grade }) => grade === 'undecided'),
    medianSeconds: rows.map(({ seconds }) => seconds).toSorted((a, b) => a - b)[rows.length >> 1],
    reached: share(rows, ({ reached }) => reached),
    controlsFound: share(controls, ({ found }) => found),
  };
}
