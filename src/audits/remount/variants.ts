import { speedRatios, travel } from '../../analysis/remount.ts';
import { median } from '../../analysis/statistics.ts';
import type { Timeline } from '../../model/exhibit.ts';
import { IDLE_MS, type MountError, type MountPlay } from '../../model/recordings/mounts.ts';
import type { RemountTrial, RemountVariant } from '../../model/recordings/remounts.ts';
import type { Fault } from '../../model/result.ts';
import type { SourceSite } from '../../model/source.ts';

const AFTER: Record<RemountVariant, string> = {
  plain: 'After an ordinary remount',
  instant: 'After an instant mount, unmount and mount',
  'strict-mode': "After React Strict Mode's double mount",
  loading: 'After an unmount during loading',
  'key-held': 'After an unmount with a key held',
};

const CANCEL_INIT =
  'Let the clean-up cancel a start-up that is still under way: set a flag, check it after each await, and destroy what arrives too late.';
const STUCK_PX = 10;
/** Two loops move a world exactly twice as far. Another ratio is chance: the trials draw different random numbers. */
const WHOLE_RATIO_SLACK = 0.1;

/** The network and the browser's permissions cause these, whatever the order of mounts. */
const NOT_THE_MOUNTS = /Failed to fetch|Network ?Error|^NotAllowedError|ResizeObserver loop/;

export function errorFaults({ message, count, source }: MountError, when: string): Fault[] {
  if (NOT_THE_MOUNTS.test(message)) return [];
  const fault: Fault = {
    kind: 'error',
    // A fetch or a play() that the clean-up cancels rejects so; nothing is broken.
    level: message.startsWith('AbortError') ? 'warn' : 'fail',
    message: `${when} the page throws ${message}`,
    measured: count === 1 ? 'thrown once' : `thrown ${count} times`,
    expected: 'no error',
    entity: message,
    source,
    fix: `Make mount and unmount safe in any order and at any moment. ${CANCEL_INIT}`,
  };
  return [fault];
}

function extraLoop(trial: RemountTrial, plain: RemountTrial): RemountTrial['loops'][number] | undefined {
  if (trial.loops.length <= plain.loops.length) return undefined;
  const countIn = ({ loops }: RemountTrial, { source }: RemountTrial['loops'][number]) =>
    loops.filter((loop) => loop.source?.file === source?.file && loop.source?.line === source?.line).length;
  return trial.loops.find((loop) => countIn(trial, loop) > countIn(plain, loop));
}

function playFaults(trial: RemountTrial, usual: MountPlay, steered: string[], loop?: SourceSite): Fault[] {
  const { upset: variant, visit, canvas, keyListener } = trial;
  if (!visit) return [];
  const faults: Fault[] = [];
  const add = (kind: string, what: string, measured: string, expected: string, more: Partial<Fault> = {}) =>
    faults.push({
      kind,
      level: 'fail',
      message: `${AFTER[variant]} ${what}.`,
      measured,
      expected,
      source: loop,
      fix: CANCEL_INIT,
      ...more,
    });

  if (visit.stages > usual.stages)
    add('extra-canvas', 'there is a canvas too many', `${visit.stages} on show`, `${usual.stages}`, {
      source: canvas,
    });
  if (usual.motion.tracks.length > 0 && visit.motion.tracks.length === 0) {
    add('dead', 'nothing moves', 'no motion', 'the same play as after any mount', {
      fix: 'Let each mount build all that it needs. A flag that says "already started", or a clean-up that destroys what the next mount uses, leaves it dead.',
    });
  }
  const ratios = speedRatios(usual.motion, visit.motion);
  const ratio = median([...ratios.values()]);
  if (ratio > 1.5 && [...ratios.values()].every((each) => Math.abs(each - Math.round(ratio)) <= WHOLE_RATIO_SLACK)) {
    add('speed', `the game runs ${ratio.toFixed(2)} times as fast`, `${ratio.toFixed(2)} times the speed`, '1.00', {
      magnitude: ratio,
    });
  }
  for (const look of variant === 'key-held' ? steered : []) {
    const [drift = 0, usualDrift = 0] = [visit, usual].map(({ motion }) => travel(motion, look, IDLE_MS));
    if (drift - usualDrift < STUCK_PX) continue;
    add(
      'stuck-key',
      'the key stays down in the next mount',
      `${Math.round(drift)} px in ${IDLE_MS} ms with no key down`,
      `${Math.round(usualDrift)} px`,
      {
        level: 'warn',
        entity: look,
        source: keyListener,
        fix: 'Keep the set of pressed keys inside the mount, or clear it on unmount: the keyup comes when nobody listens.',
      },
    );
  }
  return faults;
}

/** What went wrong in a trial and not after an ordinary remount. */
export function trialFaults(
  trial: RemountTrial,
  plain: RemountTrial,
  steered: string[],
  usualLoop?: SourceSite,
): Fault[] {
  const after = AFTER[trial.upset];
  const errors = trial.errors.filter(({ message }) => !plain.errors.some((known) => known.message === message));
  const loop = trial.broke ? undefined : extraLoop(trial, plain);
  const loops: Fault[] = loop
    ? [
        {
          kind: 'extra-loop',
          level: 'fail',
          message: `${after} a ${loop.label} runs that no unmount stops.`,
          measured: `${trial.loops.length} running after the last unmount`,
          expected: `${plain.loops.length}`,
          entity: loop.label,
          source: loop.source,
          fix: CANCEL_INIT,
        },
      ]
    : [];
  const play = plain.visit ? playFaults(trial, plain.visit, steered, usualLoop) : [];
  return [...loops, ...errors.flatMap((error) => errorFaults(error, after)), ...play];
}

export const trialTimeline = ({ upset: variant, events }: RemountTrial, faults: Fault[]): Timeline => ({
  type: 'timeline',
  title: AFTER[variant],
  events: [
    ...events,
    ...faults.map(({ message }) => ({ atMs: events.at(-1)?.atMs ?? 0, label: message, fault: true })),
  ],
});
