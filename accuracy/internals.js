// The parts of the product that record and judge a run. They are not its public interface, so load-internals.js bundles them.

export { parseFile, walk } from '../src/analysis/syntax.ts';
export { DEFAULT_SETTINGS } from '../src/model/settings.ts';
export { judge, recordingsFor } from '../src/run/judge/judge.ts';
export { loadRun, runFileAt, saveRun } from '../src/run/output/saved-run.ts';
export { record } from '../src/run/record/record.ts';
