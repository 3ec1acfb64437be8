import { steeredLooks } from '../analysis/path.ts';
import type { Outage, OutageRun } from '../model/recordings/outage.ts';
import type { Fault } from '../model/result.ts';
import { defineAudit, verdictOf } from './audit.ts';
import { unplayed } from './unplayed.ts';

const OUTAGES = [
  { kind: 'fail', when: 'is down' },
  { kind: 'hang', when: 'does not answer' },
] as const;
const SCORE_PATH = /score|leaderboard|rank/i;

const nameOf = ({ method, url }: Outage['calls'][number]): string => `${method} ${new URL(url).pathname}`;

export const offline = defineAudit({
  id: 'offline',
  question: 'Do play and scores go on when the server is down or slow?',
  needs: ['gameplay', 'outage'],
  thresholds: {
    movingShare: {
      value: 0.5,
      about: 'Play has stopped if at most this share of the entity kinds still move, compared with the server up',
    },
  },
  judge({ gameplay, outage: { playedMs, calls, runs } }, { movingShare }) {
    const excuse = unplayed(gameplay);
    if (excuse) return excuse;
    const [first] = calls;
    if (!runs || !first) {
      const summary =
        playedMs > 0
          ? `The game called no server in ${playedMs / 1000} s of play.`
          : 'The game has no code that calls a server.';
      return { verdict: 'skipped', summary };
    }
    const { up } = runs;
    const whenIt = (test: (run: OutageRun) => boolean): string =>
      OUTAGES.filter(({ kind }) => test(runs[kind]))
        .map(({ when }) => when)
        .join(' or ');
    const stillMoving = ({ moving }: OutageRun): number => up.moving.filter((look) => moving.includes(look)).length;
    const steered = steeredLooks(gameplay.controls);
    const playerMoves = ({ moving }: OutageRun): boolean => moving.some((look) => steered.includes(look));
    const playedOn = steered.length > 0 ? playerMoves(up) : up.moving.length > 0;
    const stopped =
      playedOn && whenIt((run) => !playerMoves(run) && stillMoving(run) <= movingShare * up.moving.length);
    const scoreCall = calls.find(({ method, url }) => method !== 'GET' && SCORE_PATH.test(new URL(url).pathname));
    const lost = scoreCall && whenIt(({ stored }) => !stored);

    const faults: Fault[] = [];
    if (stopped) {
      faults.push({
        kind: 'play-waits-on-server',
        level: 'warn',
        message: `Play does not go on when the server ${stopped}.`,
        measured: `${Math.min(stillMoving(runs.fail), stillMoving(runs.hang))} of ${up.moving.length} kinds of entity still move after a restart`,
        expected: 'play goes on as it does with the server up',
        entity: nameOf(scoreCall ?? first),
        fix: 'Do not await the request before the next round. Send it in the background, with a timeout and a catch.',
      });
    }
    if (lost) {
      faults.push({
        kind: 'score-not-kept',
        level: 'warn',
        message: `The score is lost when the server ${lost}.`,
        measured: 'nothing was written to localStorage, IndexedDB or a cookie',
        expected: 'the score is stored before it is sent',
        entity: nameOf(scoreCall),
        fix: 'Store and show the score first, then post it and retry later. createScores from loop-audit/kit does that.',
      });
    }
    const names = calls.slice(0, 3).map(nameOf).join(', ');
    const metrics = { calls: calls.length, ...(scoreCall && { scoreKept: !lost }) };
    if (faults.length === 0 && !playedOn) {
      const summary = `No way to play on after ${names} was found, even with the server up. Pass --skip offline if the game has none.`;
      return { verdict: 'inconclusive', summary, metrics };
    }
    const sound = `Play goes on${scoreCall ? ' and the score is stored' : ''} when ${names} fails or hangs.`;
    return {
      verdict: verdictOf(faults),
      summary: faults.map(({ message }) => message).join(' ') || sound,
      faults,
      metrics,
    };
  },
});
