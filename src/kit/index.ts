export { createLoop, type Loop, type LoopOptions } from './loop.ts';
export { Pool } from './pool.ts';
export type { SavedScore } from './score-server.ts';
export { createScores, type Scores, type ScoresOptions } from './scores.ts';
