import type { CallCounts } from '../model/call-counts.ts';
import type { Effects } from './effects.ts';
import { sum } from './statistics.ts';
import { runsOf } from './surges.ts';

/** A short stretch of play with one input in it, or with none. */
export interface Sample {
  effects: Effects;
  code?: CallCounts;
}

/** How strongly an input's samples differ from the rest of play. */
export interface Evidence {
  /** The log odds that its best effect is no chance. */
  weight: number;
  /** From 1 on, that is more than the best of all the things that happen by themselves would reach. */
  proof: number;
  /** The effects that are nearly as strong. Code that ran is not among them. */
  effects: string[];
  /** The samples that showed the best effect. */
  telling: Sample[];
}

/** An amount stands out from those that it exceeds by this factor... */
const MARGIN = 1.5;
/** ...and is a hit if no more than this share of the samples without the input come near it. */
const RARE_SHARE = 0.26;
/** How often a control shows its effect: one that is `aimed` is often used in the wrong place. */
const HIT_RATES = { plain: 0.8, aimed: 0.55 };
/** One input in this many that does nothing may be taken for a control. */
const ODDS = 150;
const MIN_HITS = 3;
/** Two keys may do the same. An input that shows an effect this often is no example of play without it. */
const ALIAS_SHARE = 0.6;
const NEARLY = 0.75;

interface Effect {
  name?: string;
  amountIn(sample: Sample): number;
}

/** The blocks of code that ran with the input and in no rest. */
function ownBlocks(own: Sample[], rests: Sample[]): Effect[] {
  const counts = [...own, ...rests].flatMap(({ code }) => code ?? []);
  return [...new Map(own.flatMap(({ code }) => [...(code?.functions ?? [])]))].flatMap(([key, owner]) => {
    // A block that ran as often as its parent is listed only in the samples where it did not.
    const ranges = counts.flatMap(({ functions }) => functions.get(key)?.ranges ?? []);
    return [...new Set(ranges.map(({ startOffset }) => startOffset))]
      .map((offset) => ({ amountIn: ({ code }: Sample) => Number(!!code && runsOf({ key, owner, offset }, code) > 0) }))
      .filter(({ amountIn }) => !rests.some(amountIn));
  });
}

const namesIn = (samples: Sample[]): string[] => [...new Set(samples.flatMap(({ effects }) => [...effects.keys()]))];

/** Weighs an input's samples against the `rests` and against each other input's, as a sequential probability ratio test does. */
export function weighEvidence(own: Sample[], others: Sample[][], rests: Sample[], aimed = false): Evidence {
  const hitRate = aimed ? HIT_RATES.aimed : HIT_RATES.plain;
  function chanceOf({ amountIn }: Effect, sample: Sample): number {
    const amount = amountIn(sample);
    if (amount <= 0) return 1;
    const countNear = (samples: Sample[]): number => samples.filter((each) => MARGIN * amountIn(each) >= amount).length;
    const usual = [...rests, ...others.filter((samples) => countNear(samples) < ALIAS_SHARE * samples.length).flat()];
    // What most rests show is common, however many samples of other inputs lack it.
    return countNear(rests) > RARE_SHARE * rests.length ? 1 : (countNear(usual) + 1) / (usual.length + 2);
  }
  const drawn = namesIn(own).map((name): Effect => ({ name, amountIn: ({ effects }) => effects.get(name) ?? 0 }));
  const weighed = [...drawn, ...ownBlocks(own, rests)].map((effect) => {
    const chances = own.map((sample) => chanceOf(effect, sample));
    return {
      name: effect.name,
      weight: sum(chances.map((chance) => Math.log(chance <= RARE_SHARE ? hitRate / chance : 1 - hitRate))),
      telling: own.filter((_, use) => (chances[use] as number) <= RARE_SHARE),
    };
  });
  const { weight = 0, telling = [] } = weighed.toSorted((a, b) => b.weight - a.weight)[0] ?? {};
  const needed = Math.log(ODDS * (1 + namesIn(rests).length));
  return {
    weight,
    proof: Math.min(weight / needed, telling.length / MIN_HITS),
    effects: weighed.flatMap((effect) => (effect.weight >= NEARLY * weight && effect.name) || []),
    telling,
  };
}
