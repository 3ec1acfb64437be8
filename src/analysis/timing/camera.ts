import { type Comparison, offBy } from './compare.ts';
import { keyOf, type Signal } from './signals.ts';

type Compared = Signal & Comparison;

const MIN_PAIRS = 2;
const MIN_WINDOW_PAIRS = 4;

/**
 * Returns the test of whether a difference on the screen is only that of a camera which eases in each frame. The sign of
 * such a camera is an entity that keeps time against the scenery, and not on the screen.
 */
export function isCameras(
  onScreen: Compared[],
  inWorld: Map<string, Compared>,
  tolerance: number,
): (signal: Compared) => boolean {
  const unevenness = ({ ratios, scatter }: Compared): number =>
    scatter +
    Math.min(
      ...[...ratios.values()]
        .map(offBy)
        .sort((a, b) => b - a)
        .slice(0, 2),
    );
  const keepsTime = (signal: Compared): boolean =>
    signal.readings.length >= MIN_PAIRS && unevenness(signal) < 2 * tolerance;
  const screenByKey = new Map(onScreen.map((signal) => [keyOf(signal), signal]));
  const movesOnScreen = ({ look, quantity }: Compared): boolean =>
    onScreen.some((shown) => shown.look === look && shown.quantity === quantity);
  const easedAxes = [...inWorld].flatMap(([key, signal]) => {
    const shown = screenByKey.get(key);
    const isMotion =
      signal.measure === 'reach' || (signal.measure === 'speed' && signal.readings.length >= MIN_WINDOW_PAIRS);
    const isUnevenOnScreen = shown ? unevenness(shown) > 2 * unevenness(signal) + tolerance : movesOnScreen(signal);
    return isMotion && keepsTime(signal) && isUnevenOnScreen ? [signal.quantity] : [];
  });
  return (signal) => {
    const own = inWorld.get(keyOf(signal));
    const isOffInWorld =
      own && own.z >= 0.7 * Math.sqrt(own.pairs) && own.pairs > MIN_PAIRS && offBy(own.ratio) > 2 * tolerance;
    return easedAxes.includes(signal.quantity) && !isOffInWorld;
  };
}
