// For restart.ts alone.
export { click } from './transition.ts';
