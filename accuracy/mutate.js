import { parse } from 'acorn';
import { simple } from 'acorn-walk';

const DELTA = /^(dt|delta(Time|Ms|Seconds)?|elapsed(Time|Ms)?|timeDelta|time_elapsed|timeStep)$/i;
const TIME_WORDS = /\b(dt|delta\w*|elapsed\w*|now|last\w*)\b/i;
/** Longer lines are a minifier's, and larger files a library's. */
const MOST = { lineLength: 400, fileLength: 120_000 };

/** Runs before the game. `byRate()` is how many frames the display shows in a sixtieth of a second. */
export const HELPER = `{
  let [lastMs, ratio] = [0, 1];
  const hits = new Set();
  requestAnimationFrame(function measure(nowMs) {
    const measured = 1000 / 60 / (nowMs - lastMs);
    [lastMs, ratio] = [nowMs, Math.abs(measured - 1) < 0.05 ? 1 : Math.min(measured, 5)];
    requestAnimationFrame(measure);
  });
  Object.defineProperties(globalThis, {
    byRate: { value: () => ratio },
    hit: { value: (site, value) => (hits.has(site) || (hits.add(site), fetch('/hit/' + site)), value) },
  });
}`;

const nameOf = (node) => (node.type === 'MemberExpression' ? node.property.name : node.name) ?? '';
const isConstant = (node) =>
  node.type === 'Literal' ||
  /^[A-Z_]+$/.test(nameOf(node)) ||
  (node.type === 'BinaryExpression' && isConstant(node.left) && isConstant(node.right));

function parseEither(text) {
  const options = { ecmaVersion: 'latest', locations: true };
  try {
    return parse(text, { ...options, sourceType: 'script' });
  } catch {
    return parse(text, { ...options, sourceType: 'module' });
  }
}

/**
 * The places in a script where one change makes a fault. A `dt` gets the value that it has at 60 Hz, as if it were a
 * constant, and a `clamp` on the frame's time is dropped.
 */
export function sitesIn(text) {
  if (text.length > MOST.fileLength || text.split('\n').some(({ length }) => length > MOST.lineLength)) return [];
  const sites = [];
  const textOf = ({ start, end }) => text.slice(start, end);
  const add = (kind, { start, end, loc }, replacement) =>
    sites.push({ kind, start, end, line: loc.start.line, replacement });
  simple(parseEither(text), {
    BinaryExpression({ operator, left, right }) {
      const delta = operator === '*' && [left, right].find((side) => DELTA.test(nameOf(side)));
      if (delta) add('dt', delta, `(${textOf(delta)} * byRate())`);
    },
    AssignmentExpression({ operator, right }) {
      if (/^[-+]=$/.test(operator) && DELTA.test(nameOf(right))) add('dt', right, `(${textOf(right)} * byRate())`);
    },
    CallExpression(call) {
      const [free, another] = call.arguments.filter((argument) => !isConstant(argument));
      const isClamp = textOf(call.callee) === 'Math.min' && free && !another && call.arguments.length === 2;
      if (isClamp && TIME_WORDS.test(textOf(free))) add('clamp', call, `(${textOf(free)})`);
    },
  });
  return sites
    .filter((site) => !sites.some((other) => other !== site && other.start <= site.start && site.end <= other.end))
    .sort((a, b) => a.start - b.start);
}

export const mutated = (text, { start, end, replacement }) => text.slice(0, start) + replacement + text.slice(end);

/** The script as it is, except that each site asks for `/hit/<its id>` when it first runs. */
export const instrumented = (text, sites, idOf) =>
  sites.reduceRight(
    (rest, site) => mutated(rest, { ...site, replacement: `hit(${idOf(site)}, ${text.slice(site.start, site.end)})` }),
    text,
  );
