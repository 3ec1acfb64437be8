// The parts of the product that judge a saved run. They are not its public interface, so judge-saved.js bundles them.
export { judge } from '../src/run/judge.ts';
export { loadRun, runFileAt } from '../src/run/saved-run.ts';
