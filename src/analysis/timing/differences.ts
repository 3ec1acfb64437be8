import type { RateComparison } from '../../model/recordings/timed-play.ts';
import { type Assessed, assess, type Criteria, differs, repeatOf, wouldFail, Z } from './assess.ts';
import { calibrationOf } from './calibration.ts';
import { goesByFrames } from './per-frame.ts';
import { isOffThroughout, ranked } from './timed.ts';

/** A signal that depends on the rate beyond doubt. */
export interface Difference extends Assessed {
  fails: boolean;
}

export interface Differences {
  /** Every signal that was compared. */
  assessed: Assessed[];
  /** The weightiest first. */
  differences: Difference[];
  /** These would fail, and a fresh load neither repeated nor cleared them. */
  unsettled: Assessed[];
  isThroughout: boolean;
  calibration?: 'once' | 'slowly';
}

/** A repeat that read a signal fewer times than this could not have told. */
const MIN_REPEATED_READINGS = 3;

/** Whether a signal is worth a fresh load: it is far from chance, or every one of a few readings says that it goes by frames. */
export const isSuspect = ({ readings, z }: Assessed): boolean =>
  z >= Z.suspect || (z >= Z.promising && readings.every(goesByFrames));

/** What differs between rates. Gameplay fails only if a fresh load shows it again. */
export function differencesIn({ pairs, repeat, booted }: RateComparison, criteria: Criteria): Differences {
  const assessed = assess(pairs, criteria);
  const differences: Difference[] = [];
  const unsettled: Assessed[] = [];
  for (const signal of assessed.filter((each) => differs(each, criteria) && isSuspect(each))) {
    if (!wouldFail(signal, criteria)) {
      if (signal.z >= Z.certain) differences.push({ ...signal, fails: false });
      continue;
    }
    const again = repeat && repeatOf(signal, repeat, criteria);
    if (again?.isRepeated) {
      const both = { ...signal, ...again, readings: signal.readings };
      differences.push({ ...both, fails: wouldFail(both, criteria) });
    } else if (!again || again.readings < MIN_REPEATED_READINGS || again.z >= Z.suspect) unsettled.push(signal);
  }
  const isOffInPicture = (signal: Assessed): boolean =>
    signal.quantity !== 'number' && differs(signal, criteria) && signal.z >= Z.promising;
  const off = [...differences, ...unsettled];
  return {
    assessed,
    differences: ranked(differences),
    unsettled: ranked(unsettled),
    // A clock that is the only steady witness does not speak for the game.
    isThroughout: isOffThroughout(assessed, criteria) && assessed.some(isOffInPicture),
    calibration: calibrationOf(booted, off),
  };
}
