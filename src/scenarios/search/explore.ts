import { endsInMotion, hasLoop, travellers } from '../../analysis/path.ts';
import type { Viewport } from '../../model/settings.ts';
import { formatSteps } from '../../model/step-text.ts';
import { type Move, movesOn, SETTLE_MS, trialsOn } from './moves.ts';
import { serve, serving } from './serve.ts';
import { type Trial, wait } from './trials.ts';
import type { Entry, Lead, Sighting, Visit } from './visit.ts';

/** Splash screens animate for up to 15 s. */
const GIVE_UP_STALE_MS = 24_000;
const GIVE_UP_MS = 110_000;
const MAX_LOSSES = 5;
const PATIENCE_MS = 2500;
const MAX_TRIAL_ROUNDS = 3;
/** The lesser signs of play, best first. */
const RANK = { answerAmongMovers: 0, invitedMovers: 1, movers: 2, answer: 3 };

export interface Exploration {
  /** An input steered something in a way that no menu would. */
  sure?: Sighting;
  /** The same, after one more move that set a waiting game going, as a serve does. */
  served?: Sighting;
  /** The lesser signs of play, best first. */
  likely: Sighting[];
  looped: boolean;
  /** Inputs after which something was drawn although no loop ran. */
  answers: number;
  tried: Set<string>;
  /** Moves that changed the screen, and so may have led astray. */
  turns: string[];
}

export interface Bounds {
  viewport: Viewport;
  /** Moves that got an earlier visit nowhere, and answers that turned out to be chance. */
  shunned: Set<string>;
  hasTime(): boolean;
}

/** Goes from screen to screen, trying on each whether input steers anything and then what leads on. */
export async function explore(visit: Visit, { viewport, shunned, hasTime }: Bounds): Promise<Exploration> {
  const found: Exploration = { likely: [], looped: false, answers: 0, tried: new Set(), turns: [] };
  const startMs = visit.session.nowMs;
  const goesOn = (): boolean => !found.sure && hasTime() && visit.session.nowMs - startMs < GIVE_UP_MS;
  const made = new Map<string, number>();
  const ranked: Sighting[] = [];
  const atFirst = new Set(travellers(visit.scene.motion).map(({ look }) => look));
  const losses: string[] = [];
  let [hasMoved, wasPatient] = [false, false];

  function suspect(rank: number, log: Entry[], lead?: Lead): void {
    ranked[rank] ??= { log, lead };
  }

  /** Things that begin to travel after a turn may be a game that nothing tried here steers. */
  function noteMovers(log: Entry[], rank = RANK.movers): void {
    const isNew = travellers(visit.scene.motion).some(({ look }) => !atFirst.has(look));
    if (isNew && visit.log.some(({ changed }, order) => changed && order > 0)) suspect(rank, log);
  }

  function note(): void {
    const { motion } = visit.scene;
    if (hasLoop(motion) && motion.drawsMs.length > 1) found.looped = true;
    // A prompt that blinks on a slow timer is no answer.
    else if (motion.drawsMs.length > 0 && motion.loops.length === 0) found.answers++;
  }

  /** Returns whether the screen changed meanwhile to one that is worth more trials. */
  async function runTrials(): Promise<boolean> {
    const trials = trialsOn(visit.scene, viewport, hasMoved && hasLoop(visit.scene.motion) ? 'patient' : 'quick');
    wasPatient = hasMoved;
    // A game that is lost in a second shows its control only to the first trial, so the one that lost it goes last.
    const timesLost = ({ name }: Trial): number => losses.filter((lost) => lost === name).length;
    let changed = false;
    for (const trial of trials.toSorted((a, b) => timesLost(a) - timesLost(b))) {
      if (!goesOn()) break;
      const [log, wasMoving] = [[...visit.log], endsInMotion(visit.scene.motion)];
      const lead = await visit.try(trial);
      const turned = !!visit.log.at(-1)?.changed;
      found.tried.add(`${trial.name} as a control`);
      note();
      if (!lead || shunned.has(`${trial.name} ${lead.control.look}`)) noteMovers([...visit.log]);
      else if (lead.sure) {
        found.sure = { log, lead };
        // The first tap may have been the one that started the game.
        if (trial.tap && turned) found.served = { lead, log: [...log, serving([trial.tap])] };
      } else {
        const isAlone = travellers(visit.scene.motion).every(({ look }) => look === lead.control.look);
        suspect(isAlone ? RANK.answer : RANK.answerAmongMovers, log, lead);
      }
      if (wasMoving && !endsInMotion(visit.scene.motion) && losses.length < MAX_LOSSES) {
        losses.push(trial.name);
        return false;
      }
      changed = turned || (changed && endsInMotion(visit.scene.motion));
    }
    return changed;
  }

  /** Returns whether one of the moves changed the screen. The moves made least often come first. */
  async function makeMoves(wanted: (move: Move, times: number) => boolean): Promise<boolean> {
    const done = new Set<string>();
    while (goesOn()) {
      const next = movesOn(visit.scene, viewport)
        .map((move) => ({ move, name: formatSteps(move.steps) }))
        .map((each) => ({ ...each, times: made.get(each.name) ?? 0 }))
        .filter(({ move, name, times }) => !done.has(name) && !shunned.has(name) && wanted(move, times))
        .sort((a, b) => Math.floor(a.times / 2) - Math.floor(b.times / 2))[0];
      if (!next || done.size > 60) return false;
      const { move, name, times } = next;
      done.add(name);
      made.set(name, times + 1);
      found.tried.add(name);
      const changed = await visit.do([...move.steps, wait(SETTLE_MS)]);
      note();
      if (!changed) continue;
      if (!found.turns.includes(name)) visit.staleMs = 0;
      found.turns.push(name);
      noteMovers([...visit.log], move.invited ? RANK.invitedMovers : RANK.movers);
      return true;
    }
    return false;
  }

  while (goesOn() && (!wasPatient || visit.staleMs < GIVE_UP_STALE_MS * (ranked.length > 0 ? 0.5 : 1))) {
    const invited = await makeMoves((move, times) => !!move.invited && times === 0);
    if (invited && !hasLoop(visit.scene.motion)) continue;
    // A countdown or an opening scene may have ended during the trials.
    for (let round = 0; round < MAX_TRIAL_ROUNDS && (await runTrials()); round++);
    if (goesOn() && !(await makeMoves(() => true))) await visit.do([wait(PATIENCE_MS)]);
    hasMoved = true;
  }
  if (found.sure) found.served ??= await serve(visit, found.sure, viewport);
  return { ...found, likely: ranked.filter(Boolean) };
}
