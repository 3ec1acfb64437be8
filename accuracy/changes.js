function factsOf({ verdicts, reached, controls: { found, missing } }) {
  const lacking = missing.length > 0 ? `missing ${missing.join(' ')}` : 'not found';
  return {
    ...verdicts,
    play: reached ? 'reached' : 'not reached',
    ...(found !== undefined && { controls: found ? 'found' : lacking }),
  };
}

function differences(before, after) {
  const [was, is] = [factsOf(before), factsOf(after)];
  return Object.keys({ ...was, ...is })
    .filter((what) => was[what] !== is[what])
    .map((what) => ({ what, from: was[what] ?? 'none', to: is[what] ?? 'none' }));
}

/** Each game that was graded before, with what differs now. `earlier` maps a game's id to its row. */
export const compareRows = (earlier, rows) =>
  rows
    .filter(({ id }) => earlier.has(id))
    .map((row) => ({ id: row.id, changes: differences(earlier.get(row.id), row) }));
