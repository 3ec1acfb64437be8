import { travellers } from '../../analysis/path.ts';
import type { Session } from '../../browser/session.ts';
import type { Sight, Survey } from '../../model/calls/scene.ts';
import type { Viewport } from '../../model/settings.ts';
import type { Motion } from '../../model/track.ts';

/** What is on the screen in all frames, with what it has been doing. */
export interface Scene extends Survey {
  /** The largest canvas, else the viewport. */
  area: Sight;
  /** That canvas is in a frame, which gets keys only once it is clicked. */
  isFramed: boolean;
  motion: Motion;
  /** What would tell this screen from another: its looks, words, buttons and loops. */
  features: Set<string>;
}

const words = (text: string): string[] => text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];

export async function lookAround(session: Session, { width, height }: Viewport): Promise<Scene> {
  const [motion, surveys] = await Promise.all([session.takeMotion(), session.call('survey')]);
  const all = <Key extends 'listens' | 'clickables' | 'drawn' | 'canvases' | 'engines'>(key: Key): Survey[Key] =>
    surveys.flatMap((survey) => survey[key] as unknown[]) as Survey[Key];
  const text = surveys.map((survey) => survey.text).join('\n');
  const [largest] = all('canvases').sort((a, b) => b.width * b.height - a.width * a.height);
  const whole = { label: 'page', x: width / 2, y: height / 2, width, height };
  const features = new Set([
    ...all('drawn').map(({ label }) => `look ${label}`),
    ...all('clickables').map(({ selector }) => `button ${selector}`),
    ...all('listens').map((type) => `listener ${type}`),
    ...words(text).map((word) => `word ${word}`),
    ...motion.loops.filter(({ calls }) => calls > 2).map(({ stack }) => `loop ${stack}`),
    ...travellers(motion).map(({ look }) => `moving ${look}`),
    `document ${session.documents} ${surveys[0]?.focusInFrame}`,
  ]);
  return {
    title: surveys[0]?.title ?? '',
    scrolls: !!surveys[0]?.scrolls,
    focusInFrame: !!surveys[0]?.focusInFrame,
    isFramed: !!largest && !surveys[0]?.canvases.includes(largest),
    mountable: !!surveys[0]?.mountable,
    listens: all('listens'),
    clickables: all('clickables'),
    drawn: all('drawn'),
    canvases: all('canvases'),
    engines: [...new Set(all('engines'))],
    text,
    area: largest && largest.width * largest.height > (width * height) / 25 ? largest : whole,
    motion,
    features,
  };
}

/** Whether the game has gone on to another screen, and has not just animated this one. */
export function hasChanged(before: Scene, after: Scene, seen: Set<string>): boolean {
  const gained = [...after.features].filter((feature) => !before.features.has(feature));
  const lost = [...before.features].filter((feature) => !after.features.has(feature) && !feature.startsWith('moving'));
  const novel = gained.filter((feature) => !seen.has(feature));
  const isStill = ({ features }: Scene): boolean => ![...features].some((feature) => feature.startsWith('moving'));
  const looks = [...after.features].filter((feature) => /^(look|word)/.test(feature)).length;
  return (
    novel.some((feature) => /^(loop|button|listener|document|look text)/.test(feature)) ||
    lost.some((feature) => feature.startsWith('button')) ||
    (isStill(before) && !isStill(after)) ||
    novel.length > 0.15 * looks ||
    Math.max(gained.length, lost.length) > Math.max(1, 0.35 * looks)
  );
}
