export { createLoop, type Loop, type LoopOptions } from './loop.ts';
export { Pool } from './pool.ts';
export { createScores, type SavedScore, type Scores, type ScoresOptions } from './scores.ts';
