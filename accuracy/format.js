const ID_WIDTH = 28;

const fraction = ({ count, of }) => `${count}/${of}`;

const outcome = ({ verdict, grade }) => `${verdict} (${grade})`;

function remarks({ wronglyFailed, reached, controls, error }) {
  return [
    wronglyFailed.length > 0 && `sound, yet failed: ${wronglyFailed.join(',')}`,
    !reached && 'play not reached',
    reached && controls.missing.length > 0 && `controls missing: ${controls.missing.join(' ')}`,
    error,
  ].filter(Boolean);
}

export function formatRow(row) {
  const { id, timing, stall, speed, seconds } = row;
  const ratios = `x${speed.measured?.toFixed(2) ?? '?'} of x${speed.labelled ?? '?'}`;
  return [
    id.padEnd(ID_WIDTH) + timing.label.padEnd(12) + outcome(timing).padEnd(26) + ratios,
    `stall ${stall.label}: ${outcome(stall)}`,
    `${seconds.toFixed(1)} s`,
    ...remarks(row),
  ].join('\t');
}

export function formatSummary(summary) {
  const { dependent, partial, stalls, falseAlarms, warned, undecided, medianSeconds, reached, controlsFound } = summary;
  const verdicts = [
    `caught: dependent ${fraction(dependent)}, partial ${fraction(partial)}, stall ${fraction(stalls)}`,
    `false alarms ${falseAlarms}`,
    `sound games warned ${fraction(warned)}`,
    `undecided ${fraction(undecided)}`,
    `median ${medianSeconds.toFixed(1)} s`,
  ];
  return `${verdicts.join('; ')}\nplay reached ${fraction(reached)}; controls found ${fraction(controlsFound)}`;
}

export function formatChanges(compared) {
  if (compared.length === 0) return 'No earlier result to compare with.';
  const lines = compared
    .filter(({ changes }) => changes.length > 0)
    .map(({ id, changes }) => {
      const described = changes.map(({ what, from, to }) => `${what}: ${from} -> ${to}`);
      return id.padEnd(ID_WIDTH) + described.join('; ');
    });
  return [`changed since the last time: ${lines.length}/${compared.length}`, ...lines].join('\n');
}
