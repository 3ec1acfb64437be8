import { createHash } from 'node:crypto';
import type { Session } from '../../browser/session.ts';
import { observe } from '../observe.ts';
import { featuresOf, layoutOf, linesOf } from '../screens.ts';

export const GLANCE_EVERY_MS = 1000;
const MAX_LINE_LENGTH = 60;

/** What the game showed at one moment. */
export interface Glance {
  atMs: number;
  features: Set<string>;
  state: string;
  picture?: string;
}

/** The session must be watching. */
export async function glance(session: Session, atMs: number): Promise<Glance> {
  const observation = await observe(session);
  // Level 3 may differ from level 2 in nothing but its number. An address has another port in each run.
  const numbered = linesOf(observation).filter((line) => /\d/.test(line) && line.length <= MAX_LINE_LENGTH);
  const features = [...featuresOf(observation)].filter((feature) => !feature.startsWith('address '));
  // How wide a text is drawn depends on the machine's fonts and their hinting.
  const layout = [...layoutOf(observation)]
    .filter(([look]) => !look.startsWith('text '))
    .map(([look, places]) => [look, places.split(' ').sort()].join())
    .sort();
  return {
    atMs,
    features: new Set([...numbered.map((line) => `text ${line}`), ...features]),
    state: createHash('sha256').update(layout.join('\n')).digest('hex').slice(0, 12),
  };
}
