import { missingActions } from './controls.js';

const UNSCORED = ['disputed', 'unknown'];
const SOUND = ['independent', 'no-loop', 'safe'];

/** How a verdict compares with a `timing` or `stall` label. */
export function gradeVerdict(label, verdict) {
  if (UNSCORED.includes(label)) return 'unscored';
  const skippedLoop = verdict === 'skipped' && label === 'independent';
  if (verdict === 'inconclusive' || verdict === 'error' || skippedLoop) return 'undecided';
  if (SOUND.includes(label)) return verdict === 'fail' ? 'false-alarm' : 'cleared';
  const catching = label === 'partial' ? ['fail', 'warn'] : ['fail'];
  return catching.includes(verdict) ? 'caught' : 'missed';
}

function gradeAudit(label, audit) {
  const verdict = audit?.verdict ?? 'error';
  return { label, verdict, grade: gradeVerdict(label, verdict) };
}

/** `found` is undefined for a game whose inputs have no label. */
function gradeControls(actions, play) {
  const missing = missingActions(actions ?? [], play?.exercised ?? []).map((alternatives) => alternatives.join('/'));
  return { found: actions && play !== undefined && missing.length === 0, missing };
}

/** One game's row: its result set against its labels. A run that broke has an `error` and may have no audits. */
export function gradeGame(game, { audits = [], play, error }, seconds) {
  const [rates, stall] = ['refresh-rate', 'stall'].map((id) => audits.find((audit) => audit.id === id));
  const isSound = SOUND.includes(game.timing) && SOUND.includes(game.stall);
  return {
    id: game.id,
    timing: gradeAudit(game.timing, rates),
    stall: gradeAudit(game.stall, stall),
    speed: { measured: rates?.metrics?.speed?.[144], labelled: game.speedAt144 },
    verdicts: Object.fromEntries(audits.map(({ id, verdict }) => [id, verdict])),
    wronglyFailed: isSound ? audits.filter(({ verdict }) => verdict === 'fail').map(({ id }) => id) : [],
    reached: play !== undefined,
    controls: gradeControls(game.inputs, play),
    seconds,
    error,
  };
}
