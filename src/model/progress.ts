import type { ScenarioId } from './trace.ts';

export interface Progress {
  scenario: ScenarioId;
  done: number;
  total: number;
}
