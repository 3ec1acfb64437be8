import { extentOf, TRAVEL_PX } from '../../analysis/path.ts';
import { median } from '../../analysis/statistics.ts';
import type { Track } from '../../model/track.ts';

const DECOR_WORDS =
  /(?<![a-z])(stars?|starfield|clouds?|particles?|sparks?|sparkles?|smoke|dust|snow|rain|confetti|trails?|shake|parallax|background|backdrop|bg|sky|camera|cam|fps|stats|cursor|glow|emitter)(?![a-z])/;
const SPECK_PX = 5;
const SPARK = { sizePx: 14, lifeMs: 1200 };
const CROWD = 6;
const BACKDROP = { widthPx: 640, heightPx: 360 };

const splitWords = (name: string): string => name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();

/** Why entities of one look are decoration and not gameplay, if they are. `name` is what the game calls them. */
export function decorationSign(tracks: Track[], name = ''): string | undefined {
  const [first] = tracks;
  if (!first || first.witness === 'hook') return undefined;
  const sizePx = median(tracks.map(({ width, height }) => Math.max(width, height)));
  const lifeMs = median(tracks.map(({ timesMs, lastSeenMs }) => lastSeenMs - (timesMs[0] as number)));
  const isCrowd = tracks.length + first.followers >= CROWD;
  if (Math.max(...tracks.map(extentOf)) < TRAVEL_PX) return 'it moves on the spot';
  if (tracks.every(({ faint }) => faint)) return 'it is see-through';
  if (DECOR_WORDS.test(splitWords(`${first.look} ${name}`))) return 'it is named as scenery or an effect';
  if (first.look.startsWith('text ') && /[\p{L}#]{2}|#/u.test(first.look.slice(5))) return 'it is text';
  if (isCrowd && (sizePx <= SPECK_PX || (sizePx <= SPARK.sizePx && lifeMs < SPARK.lifeMs)))
    return 'it is one of many particles';
  return first.width >= BACKDROP.widthPx && first.height >= BACKDROP.heightPx ? 'it is a backdrop' : undefined;
}
