import { PNG } from 'pngjs';
import { thresholdsOf } from '../../src/audits/audit.ts';
import { DEFAULT_SETTINGS } from '../../src/model/settings.ts';
import { judge } from '../../src/run/judge/judge.ts';

export const siteOf = (file, line = 12, text = 'player.x += speed;') => ({
  file,
  line,
  column: 3,
  owner: 'game',
  frame: [{ line, text }],
});

export const faultOf = (changes = {}) => ({
  kind: 'per-frame',
  level: 'fail',
  message: 'The player moves once a frame.',
  measured: '2.40x at 144 Hz',
  expected: '1.00x',
  magnitude: 1.4,
  entity: 'player',
  source: siteOf('src/game.ts'),
  fix: 'Multiply by the time since the last frame.',
  ...changes,
});

export const traceOf = (settings = {}, changes = {}) => ({
  formatVersion: 2,
  target: 'dist',
  name: 'dist',
  settings: { ...DEFAULT_SETTINGS, ...settings },
  recordings: {},
  failures: {},
  notes: [],
  cost: { wallMs: 2000, simulatedMs: 60_000, frames: 7000 },
  ...changes,
});

export const auditOf = (id, judgement, changes = {}) => ({
  id,
  question: 'Is it sound?',
  needs: [],
  thresholds: {},
  judge: () => ({ summary: `About ${id}.`, ...(typeof judgement === 'string' ? { verdict: judgement } : judgement) }),
  ...changes,
});

/** The result of audits that give these verdicts or judgements, by id. */
export const judged = (judgements, settings, baseline) =>
  judge(
    traceOf(settings),
    baseline,
    Object.entries(judgements).map(([id, judgement]) => auditOf(id, judgement)),
  );

export const PLAYING = { state: 'playing', controls: [], engines: [], tried: [] };

/** A real audit's judgement of made-up recordings, by its default thresholds. */
export const judgementOf = (audit, recordings) =>
  audit.judge({ gameplay: PLAYING, ...recordings }, thresholdsOf(audit, DEFAULT_SETTINGS), DEFAULT_SETTINGS);

/** The same, of recordings in format 1. */
export const format1JudgementOf = (audit, { gameplay = PLAYING, ...recordings }) =>
  audit.judgeFormat1(gameplay, recordings, thresholdsOf(audit, DEFAULT_SETTINGS));

/** A thing that is drawn for three seconds, at the `[x, y]` that `placeAt` gives for each time. */
export function trackOf(look, placeAt, { rateHz = 60, ...changes } = {}) {
  const timesMs = Array.from({ length: 3 * rateHz + 1 }, (_, frame) => (frame * 1000) / rateHz);
  const [xs, ys] = [0, 1].map((axis) => timesMs.map((ms) => placeAt(ms)[axis]));
  const drawn = { look, otherLooks: [], witness: 'canvas', width: 30, height: 30, faint: false, followers: 0 };
  return { ...drawn, timesMs, xs, ys, angles: timesMs.map(() => 0), lastSeenMs: 3000, ...changes };
}

export const motionOf = (tracks) => ({ durationMs: 3000, tracks, populations: [], drawsMs: [], loops: [] });

/** Things that go to the right, each on a row of its own, at so many times 100 px a second. */
export const walkers = (speeds, changes) =>
  motionOf(
    Object.entries(speeds).map(([look, speed], row) => trackOf(look, (ms) => [(speed * ms) / 10, row * 100], changes)),
  );

export const HOSTILE = `</title></script><img src=x onerror="hit=1"><script>hit=1</script> ]]> & [a](http://a.test) ![b](c) | \`\`\` @octocat **x**\n# h\n::error::x \x1b[2J\x1b]0;t\x07\x00\x9b\u202e\ud800`;

/** A result with this text wherever a game can put some. */
export function resultFullOf(text) {
  const source = { ...siteOf(text, 12, text), functionName: text };
  const fault = faultOf({
    message: text,
    measured: text,
    entity: text,
    fix: text,
    source,
    retainers: [text],
    certainty: 'proven',
    changes: [{ source, before: text, after: text }],
    related: [{ label: text, source }],
  });
  const exhibits = [
    { type: 'table', title: text, columns: [text], rows: [[text]], looks: [text], note: text, headline: true },
    {
      type: 'chart',
      title: text,
      xLabel: text,
      yLabel: text,
      yUnit: 'px',
      series: [{ label: text, x: [0, 1], y: [0, 1] }],
      headline: true,
    },
    { type: 'timeline', title: text, events: [{ atMs: 0, label: text }] },
    { type: 'picture', title: text, image: text },
  ];
  const audits = [auditOf('errors', { verdict: 'fail', summary: text, faults: [fault], exhibits })];
  const fix = {
    script: text,
    fileName: text,
    tag: text,
    cost: text,
    audits: [{ id: 'errors', before: text, after: text }],
  };
  const patch = { diff: text, fileName: text, audits: fix.audits };
  const trace = traceOf({}, { target: text, name: text, title: text, notes: [text], fix, patch });
  const entities = [{ name: text, look: text, isPlayer: true, boxes: [{ x: 1, y: 1, width: 1, height: 1 }] }];
  const image = `data:image/png;base64,${PNG.sync.write(new PNG({ width: 8, height: 8 })).toString('base64')}`;
  return { ...judge(trace, undefined, audits), screenshots: [{ image, width: 8, height: 8, entities }] };
}
