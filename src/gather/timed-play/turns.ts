import { travellers } from '../../analysis/path.ts';
import type { FrameRun, Pairs, Sample } from '../../model/recordings/timed-play.ts';
import type { PairedAction } from '../../play/paired-actions.ts';
import { STRETCH_MS } from '../../play/switcher.ts';
import type { Turn } from '../play-turns.ts';

/** Of the tracks of a stretch in which every frame is seen. */
const MAX_TRACKS = 30;

const keeping =
  <T>(list: T[], make: (...args: Parameters<Turn>) => Promise<T | undefined>): Turn =>
  async (switcher) => {
    const made = await make(switcher);
    if (made) list.push(made);
  };

export const times = (count: number, turn: Turn): Turn[] => Array.from({ length: count }, () => turn);

export const reloadTurn: Turn = async (switcher) => {
  switcher.isInPlay = false;
};

export const steadyTurn = (samples: Sample[], rateHz: number): Turn =>
  keeping(samples, (switcher) => switcher.steady(rateHz));

export const windowsTurn = ({ windows }: Pairs, rateHz: number): Turn =>
  keeping(windows, (switcher) => switcher.windows(rateHz));

export const actionTurn = ({ actions }: Pairs, action: PairedAction, rateHz: number, undoing?: PairedAction): Turn =>
  keeping(actions, (switcher) => switcher.action(action, rateHz, undoing));

export const framesTurn = ({ rateHz, motions }: FrameRun): Turn =>
  keeping(motions, async (switcher) => {
    const motion = await switcher.closely(() => switcher.play(switcher.nextScript(), STRETCH_MS, rateHz));
    if (!motion) return undefined;
    const travelling = travellers(motion);
    const others = motion.tracks.filter((track) => !travelling.includes(track));
    return { tracks: [...travelling.slice(-MAX_TRACKS), ...others.slice(-MAX_TRACKS / 3)] };
  });
