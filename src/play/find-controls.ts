import type { CallCounter } from '../browser/coverage.ts';
import { isClick, withoutLook } from '../model/controls.ts';
import type { Control } from '../model/recordings/gameplay.ts';
import { keyStep, type Step, selectorOf } from '../model/step.ts';
import {
  type Candidate,
  DIRECTION_KEYS,
  keyCandidate,
  keyCandidates,
  otherCandidates,
  RESTART_KEYS,
} from './candidates.ts';
import { listensFor, type Observation, pointIn } from './observe.ts';
import { togglesPause } from './pause-key.ts';
import type { Player } from './player.ts';
import type { Playthrough } from './playthrough.ts';
import { type Finding, Sampler } from './sampler.ts';
import { DOWN, LEFT, pointerTrial, QUICK_STEERING, RIGHT, tapTrial, UP } from './trials.ts';

const LONG_HOLD_MS = 800;

export interface Search {
  playthrough: Playthrough;
  player: Player;
  /** The control by which play was recognised, if one was. */
  main?: Control;
  hasTraffic: boolean;
  hasTime(spare?: boolean): boolean;
}

export interface Found {
  controls: Control[];
  /** Everything that the controls were seen to do. */
  effects: string[];
  /** How many inputs were never made. */
  untried: number;
}

/** A game that is only tapped is lost when the tapping stops. */
const keepingAlive = (main?: Control) => (): Step[] => (main?.kind === 'tap' ? [main.step] : []);
const keyOf = ({ candidate }: Finding): string => candidate.keys?.[0] ?? '';
const movesThings = ({ effects }: Finding): boolean => effects.some((name) => /^(swerve|born|glide)/.test(name));

/** A tap gets the look of the player if it makes that jump, or else of what a trial shows it to move or fire. */
async function tapControl(search: Search, step: Step, finding: Finding): Promise<Control> {
  const { playthrough, player, main, hasTime } = search;
  const looks = main?.look ? [main.look, ...main.otherLooks] : [];
  const jumps = looks.some((look) => finding.effects.some((name) => name.startsWith(`swerve ${look} ys`)));
  if (main && jumps) return { kind: 'tap', step, look: main.look, otherLooks: main.otherLooks };
  const mayTry = movesThings(finding) && hasTime(true) && (await player.resume());
  const answer = mayTry ? await playthrough.try(tapTrial(step), true) : undefined;
  return answer?.sure ? answer.control : withoutLook({ kind: 'tap', step });
}

const isPauseKey = async ({ playthrough, player, hasTraffic, hasTime }: Search, finding: Finding): Promise<boolean> =>
  hasTraffic && hasTime() && !!(await player.resume()) && togglesPause(playthrough, keyStep(keyOf(finding)));

function holdControls(keys: string[], main?: Control): Control[] {
  return [
    [RIGHT, LEFT],
    [UP, DOWN],
  ].flatMap((ways) => {
    const [there = [], back = []] = ways.map((way) => way.keys.filter((key) => keys.includes(key)));
    const isMain = main?.kind === 'hold' && main.keys[0] === ways[0]?.keys[0];
    if (isMain)
      return [
        { ...main, keys: there.length > 0 ? there : main.keys, opposite: back.length > 0 ? back : main.opposite },
      ];
    const [first, second = []] = [there, back].filter(({ length }) => length > 0);
    return first ? [withoutLook({ kind: 'hold', keys: first, opposite: second })] : [];
  });
}

/** Play may have been recognised by a shot or a jump, before the arrows had their trial. */
async function withSteeredLook({ playthrough, player, main, hasTime }: Search, holds: Control[]): Promise<Control[]> {
  if (main?.kind === 'hold' || holds.length === 0 || !hasTime() || !(await player.resume())) return holds;
  const answer = await playthrough.try(QUICK_STEERING);
  const keys = holds.flatMap((hold) => (hold.kind === 'hold' ? [...hold.keys, ...hold.opposite] : []));
  const isKnown =
    answer?.sure && answer.control.kind === 'hold' && answer.control.keys.some((key) => keys.includes(key));
  return isKnown ? holdControls(keys, answer.control) : holds;
}

/** Tries every usual key, alone and then with a direction held. `counter` sees the keys whose effect is not drawn. */
export async function findKeys(search: Search, counter: CallCounter): Promise<Found> {
  const { playthrough, player, main, hasTraffic, hasTime } = search;
  const { usual, risky } = keyCandidates(playthrough.observation);
  const conditions = { along: keepingAlive(main), hasTraffic, counter, hasTime };
  const isMain = ({ keys }: Candidate): boolean =>
    main?.kind === 'tap' && main.step.kind === 'key' && main.step.keys.join() === keys?.join();
  const alone = new Sampler(playthrough, player, conditions);
  const findings = await alone.test(usual.filter((candidate) => !isMain(candidate)));
  const foundKeys = (): string[] => findings.flatMap(({ candidate }) => candidate.keys ?? []);

  const controls = await withSteeredLook(search, holdControls(foundKeys(), main));
  // Up is a jump, unless there is a way down too.
  const climbs = findings.some(
    (finding) => DOWN.keys.includes(keyOf(finding)) && finding.effects.some((name) => /^swerve .* ys/.test(name)),
  );
  for (const finding of findings) {
    const isUp = UP.keys.includes(keyOf(finding));
    if (DIRECTION_KEYS.includes(keyOf(finding)) && (!isUp || climbs)) continue;
    const control = await tapControl(search, keyStep(keyOf(finding)), finding);
    if (control.look || !(isUp || (await isPauseKey(search, finding)))) controls.push(control);
  }

  const later: Finding[] = [];
  if (main?.kind === 'hold' && hasTime(true)) {
    const along = (turn: number): Step[] => [
      { kind: 'hold', keys: turn % 2 === 0 ? main.keys : main.opposite, durationMs: LONG_HOLD_MS },
    ];
    const rest = usual
      .filter(({ keys = [] }) => !keys.some((key) => foundKeys().includes(key) || DIRECTION_KEYS.includes(key)))
      .map(({ keys = [] }) => keyCandidate(keys));
    later.push(...(await new Sampler(playthrough, player, { ...conditions, along }).test(rest)));
  }
  later.push(...(await alone.test(risky)));
  for (const finding of later) {
    const control = await tapControl(search, keyStep(keyOf(finding)), finding);
    // P is the pause key unless it moves something, also where nothing moves that could be seen to stop.
    if (!control.look && (keyOf(finding) === 'KeyP' || (await isPauseKey(search, finding)))) continue;
    controls.push({ ...control, ...(RESTART_KEYS.includes(keyOf(finding)) && { mayRestart: true }) });
  }
  return {
    controls,
    effects: [...findings, ...later].flatMap(({ effects }) => effects),
    untried: alone.untried.length,
  };
}

async function controlOf(search: Search, finding: Finding): Promise<Control> {
  const steps = finding.steps.filter(
    (step, order, all) => order === all.findIndex((other) => JSON.stringify(other) === JSON.stringify(step)),
  );
  const [step, other] = steps as [Step, Step?];
  if (selectorOf(step) && !other) return withoutLook({ kind: 'tap', step });
  if (step.kind !== 'click' || other) return withoutLook({ kind: 'gesture', steps });
  const tap = await tapControl(search, { kind: 'click', at: step.at }, finding);
  return tap.look ? tap : withoutLook({ kind: 'tap', step });
}

const sweepIn = (observation: Observation): Control =>
  withoutLook({ kind: 'pointer', from: pointIn(observation, 0.3, 0.68), to: pointIn(observation, 0.72, 0.3) });

/** The pointer as a second control: what follows it, or else a cursor or a sight. */
async function pointerControl({ playthrough, player, main, hasTime }: Search): Promise<Control | undefined> {
  const { observation } = playthrough;
  if (main?.kind === 'pointer' || !listensFor(observation, 'moves') || !hasTime()) return undefined;
  const answer = await playthrough.try(pointerTrial(observation), true);
  await player.resume();
  return answer && (answer.sure ? answer.control : sweepIn(observation));
}

/** Tries the mouse, a finger and a gamepad. `known` holds what acted on this screen before. */
export async function findGestures(search: Search, known: Step[]): Promise<Found> {
  const { playthrough, player, main, hasTraffic, hasTime } = search;
  const candidates = otherCandidates(playthrough.observation, !main, known);
  const sampler = new Sampler(playthrough, player, { along: keepingAlive(main), hasTraffic, hasTime });
  const isMain = (step?: Step): boolean => !!main && isClick(main) && step?.kind === 'click';
  const pointer = await pointerControl(search);
  const controls: Control[] = pointer ? [pointer] : [];
  const effects: string[] = [];
  // Many games change their scheme for good at the first touch or button, so each device waits for the last.
  for (const device of ['mouse', 'touch', 'gamepad']) {
    const own = candidates.filter((one) => one.device === device && !isMain(one.stepAt(0, playthrough.observation)));
    const findings = await sampler.test(own);
    // A drag or a right click does all that a click or a move does, and is a control of its own only if it does more.
    const plain = findings.filter(({ steps: [step] }) => step?.kind === 'click' || step?.kind === 'tap');
    const addsNothing = (finding: Finding): boolean =>
      !plain.includes(finding) &&
      device !== 'gamepad' &&
      finding.steps[0]?.kind !== 'look' &&
      ((device === 'mouse' && (!!pointer || (!!main && main.kind !== 'hold'))) ||
        finding.effects.every((name) => plain.some((other) => other.effects.includes(name))));
    for (const finding of findings.filter((one) => !addsNothing(one))) {
      controls.push(await controlOf(search, finding));
      effects.push(...finding.effects);
    }
  }
  // Where the player walks and clicks, the pointer aims, though only a shot shows it.
  const aims =
    controls.some(isClick) && main?.kind === 'hold' && !pointer && listensFor(playthrough.observation, 'moves');
  return {
    controls: aims ? [...controls, sweepIn(playthrough.observation)] : controls,
    effects,
    untried: sampler.untried.length,
  };
}
