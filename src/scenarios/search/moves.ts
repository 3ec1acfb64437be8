import { travellers } from '../../analysis/path.ts';
import type { Clickable, Sight } from '../../model/calls/scene.ts';
import { findKeyCode } from '../../model/keys.ts';
import type { Viewport } from '../../model/settings.ts';
import { keyStep, type Step } from '../../model/step.ts';
import type { Scene } from './scene.ts';
import { PATIENT_STEERING, pointerTrial, pointIn, QUICK_STEERING, type Trial, tapTrial } from './trials.ts';

/** Something to try on a screen. */
export interface Move {
  steps: Step[];
  /** The screen itself asks for it, as a Play button does. */
  invited?: boolean;
}

/** How long a screen gets to answer a move. */
export const SETTLE_MS = 500;

const STARTS = /play|start|begin|new ?game|launch|spielen|jugar|jouer|jogar|играть|开始|スタート|시작|▶|►/i;
const LEADS_ON =
  /continue|resume|retry|again|accept|agree|easy|normal|single|level|stage|\b(go|ok|okay|yes|next|skip|run|close|got it|tap|click|enter|1 ?p(layer)?)\b/i;
const LEADS_AWAY =
  /option|setting|credit|about|help|how to|share|score|leader|shop|store|buy|pay|mute|sound|music|audio|full ?screen|pause|quit|exit|log ?(in|out)|sign|privacy|reset|delete|editor|multi|online|display|two|2 ?p/i;
const ASKED_KEY = /(?:press|hit|push|tap)\s+(?:the\s+)?["'[(<]?(\w+|#)|["'[(<](\w+|#)["'\])>]\s+(?:to|for)\s/gi;
const MAX_UNLABELLED = 10;
const GRID = [
  [0.5, 0.62],
  [0.5, 0.75],
  [0.5, 0.38],
  [0.5, 0.87],
  [0.25, 0.6],
  [0.75, 0.6],
  [0.25, 0.8],
  [0.75, 0.8],
  [0.5, 0.25],
] as const;

const hears = ({ listens }: Scene, types: RegExp): boolean => listens.some((type) => types.test(type));
const hearsKeys = (scene: Scene): boolean => hears(scene, /^key/);
const hearsPresses = (scene: Scene): boolean => hears(scene, /^(click|(mouse|pointer)(down|up)|touch(start|end))/);
/** File names and classes run their words together. */
const wordsOf = ({ label }: Sight): string =>
  label
    .replace(/[_.-]/g, ' ')
    .replace(/player/gi, ' player ')
    .replace(/(?<!1 ?|single ?|one ?) player /gi, '');

function askedKeys({ text, drawn }: Scene): string[] {
  const prompts = [text, ...drawn.map(({ label }) => label.replace(/^text "|"[^"]*$/g, ''))].join('\n');
  return [...prompts.matchAll(ASKED_KEY)].flatMap(([, after, before]) => {
    const name = (after ?? before ?? '').toLowerCase();
    // Drawn digits are masked, and a menu's first choice is 1.
    return findKeyCode({ '#': '1', any: 'space', spacebar: 'space' }[name] ?? name) ?? [];
  });
}

/** A screen with a Play button on it is a menu. */
export const offersPlay = ({ clickables, drawn }: Scene): boolean =>
  [...clickables, ...drawn].some(({ label }) => /^(text ")?((click|tap|press \w+) to )?(play|start)\b/i.test(label));

/** What might lead from this screen towards play, the likeliest first. */
export function movesOn(scene: Scene, viewport: Viewport): Move[] {
  const whole = { label: '', x: viewport.width / 2, y: viewport.height / 2, ...viewport };
  const inView = ({ x, y }: Sight): boolean => x > 0 && y > 0 && x < viewport.width && y < viewport.height;
  const clickOn = (sight: Sight | Clickable): Step => ({
    kind: 'click',
    at:
      ('selector' in sight && sight.selector) ||
      pointIn(whole, viewport, sight.x / viewport.width, sight.y / viewport.height),
  });
  const clickAt = (across: number, down: number): Step => ({
    kind: 'click',
    at: pointIn(scene.area, viewport, across, down),
  });
  const one = (step: Step, invited = false): Move => ({ steps: [step], invited });

  const elements = scene.clickables.filter((each) => !each.takesText && (each.selector || inView(each)));
  const sprites = hearsPresses(scene) ? scene.drawn.filter(inView) : [];
  const isAway = (sight: Sight): boolean => LEADS_AWAY.test(wordsOf(sight));
  const labelled = (pattern: RegExp): Move[] =>
    [...elements, ...sprites.filter(({ label }) => !/ (box|shape|circle|patch)$/.test(label))]
      .filter(
        (sight) => pattern.test(wordsOf(sight)) && (!isAway(sight) || /^(text ")?(play|start)/i.test(sight.label)),
      )
      .sort((a, b) => a.width * a.height - b.width * b.height)
      .slice(0, 4)
      .map((sight) => one(clickOn(sight), true));
  const isButtonSized = ({ width, height }: Sight): boolean =>
    width >= 36 && height >= 12 && width < scene.area.width * 0.7 && height < scene.area.height * 0.45;
  const sameLook = (sight: Sight): number => sprites.filter(({ label }) => label === sight.label).length;
  const buttons = sprites.filter((sight) => isButtonSized(sight) && !isAway(sight) && sameLook(sight) <= 6).reverse();
  const flying = new Set(travellers(scene.motion).map(({ look }) => look));
  const keys = hearsKeys(scene);

  return [
    // The last click takes the keys away from the field again.
    ...scene.clickables
      .filter(({ takesText }) => takesText)
      .slice(0, 1)
      .map(
        (field): Move => ({
          steps: [clickOn(field), { kind: 'type', text: 'Ann' }, clickAt(0.02, 0.02)],
          invited: true,
        }),
      ),
    ...(inView(scene.area) ? [] : [one({ kind: 'click', at: 'canvas' }, true)]),
    ...(scene.isFramed && !scene.focusInFrame ? [one(clickAt(0.5, 0.5), true)] : []),
    ...(scene.scrolls && scene.drawn.length === 0 && !keys ? [one(keyStep('End'))] : []),
    ...(keys
      ? askedKeys(scene)
          .filter((code) => !/KeyP|KeyM|Escape|KeyR|^F\d/.test(code))
          .slice(0, 3)
          .map((code) => one(keyStep(code), true))
      : []),
    ...labelled(STARTS),
    ...labelled(LEADS_ON),
    ...(keys ? [one(keyStep('Enter')), one(keyStep('Space'))] : []),
    one(clickAt(0.5, 0.5)),
    ...elements
      .filter((sight) => !isAway(sight))
      .slice(0, MAX_UNLABELLED)
      .map((sight) => one(clickOn(sight))),
    ...buttons
      .filter(({ label }) => !flying.has(label))
      .slice(0, MAX_UNLABELLED)
      .map((sight) => one(clickOn(sight))),
    ...(keys ? ['KeyZ', 'KeyX', 'KeyN', 'Digit1'].map((code) => one(keyStep(code))) : []),
    ...(hearsPresses(scene) ? GRID.map(([across, down]) => one(clickAt(across, down))) : []),
    ...(keys ? [one({ kind: 'hold', keys: ['ArrowUp', 'ArrowLeft'], durationMs: 300 })] : []),
  ];
}

const RARER_TAPS = [
  ['ArrowUp', 'KeyW'],
  ['KeyX', 'KeyZ'],
].map((keys) => tapTrial(keyStep(...keys)));

/** The trials worth making on this screen: `patient` where the quick ones found nothing, `thorough` where it is known to be play. */
export function trialsOn(scene: Scene, viewport: Viewport, depth: 'quick' | 'patient' | 'thorough' = 'quick'): Trial[] {
  const more = { quick: [], patient: PATIENT_STEERING, thorough: RARER_TAPS }[depth];
  return [
    ...(hearsKeys(scene) ? [QUICK_STEERING, tapTrial(keyStep('Space'))] : []),
    ...(hears(scene, /^(mouse|pointer)move/) ? [pointerTrial(scene.area, viewport)] : []),
    ...(hearsPresses(scene) ? [tapTrial({ kind: 'click', at: pointIn(scene.area, viewport, 0.5, 0.5) })] : []),
    ...(hearsKeys(scene) ? more : []),
  ];
}

/** A click on one of the things that travel, a different one for each `order`. */
export function clickOnTraveller(scene: Scene, viewport: Viewport, order: number): Step | undefined {
  const { area, motion } = scene;
  const places = travellers(motion)
    .filter(({ width, lastSeenMs }) => width >= 12 && width < area.width / 2 && lastSeenMs > motion.durationMs - 50)
    .map(({ xs, ys }) => ({
      across: ((xs.at(-1) as number) - area.x) / area.width + 0.5,
      down: ((ys.at(-1) as number) - area.y) / area.height + 0.5,
    }))
    .filter(({ across, down }) => Math.min(across, down) > 0 && Math.max(across, down) < 1);
  const place = places[order % places.length];
  return place && hearsPresses(scene)
    ? { kind: 'click', at: pointIn(area, viewport, place.across, place.down) }
    : undefined;
}
