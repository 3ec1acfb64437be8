/** Only a hint of what to watch. A factor counts once it is seen to be a frame's time. */
const MAY_BE_DELTA = /^dt|dt$|delta|elapsed|step|time|scale|frame|tick|mod|ratio|^\w\w?$/i;
const TIME_WORDS = /dt|delta|elapsed|now|last|time|debt/i;
/** Longer lines are a minifier's, and larger files a library's. */
const MOST = { lineLength: 400, fileLength: 120_000 };

/**
 * Runs before the game. `hit` asks for the page with `?hit=<site>,<its value at 60 Hz>` once a site has been seen to hold the
 * frame's time at several rates. `byRate()` is how many frames make a sixtieth of a second.
 */
export const HELPER = `{
  let [lastMs, frameMs] = [0, 1000 / 60];
  const hits = new Map();
  requestAnimationFrame(function measure(nowMs) {
    [lastMs, frameMs] = [nowMs, nowMs - lastMs];
    requestAnimationFrame(measure);
  });
  function hit(site, value) {
    const unit = [1, 0.001, 0.06].find((each) => Math.abs(value / frameMs / each - 1) < 0.1);
    const seen = hits.get(site) ?? hits.set(site, new Set()).get(site);
    // A counter or a direction may be a frame's time by chance, but not nearly always.
    if (value) seen.lead = (seen.lead ?? 0) + (unit ? 1 : -4);
    const before = seen.size;
    if (before < 4 && seen.lead > 8 && unit) seen.add(Math.round(Math.log(value) * 4) + ' ' + unit);
    if (before === 3 && seen.size === 4) fetch('?hit=' + site + ',' + ((unit ?? 0) * 1000) / 60);
return value;
  }
  const byRate = () => (Math.abs(frameMs * 0.06 - 1) < 0.05 ? 1 : Math.min(1000 / 60 / frameMs, 5));
  Object.defineProperties(globalThis, { byRate: { value: byRate }, hit: { value: hit } });
}`;

const nameOf = (node) => (node.type === 'MemberExpression' ? node.property.name : node.name) ?? '';
const isConstant = (node) =>
  node.type.endsWith('Literal') ||
  /^[A-Z_]+$|max|Max|limit/.test(nameOf(node)) ||
  (node.type === 'BinaryExpression' && isConstant(node.left) && isConstant(node.right));

/** The places in a script or a page where one change may make a fault: a `dt`, or a `clamp` on one. */
export function sitesIn(text, { parseFile, walk }) {
  if (text.length > MOST.fileLength || text.split('\n').some(({ length }) => length > MOST.lineLength)) return [];
  const sites = [];
  const textOf = ({ start, end }) => text.slice(start, end);
  const add = (kind, { start, end, loc }, free) => sites.push({ kind, start, end, line: loc.start.line, free });
  function visit(node) {
    const { type, operator, left, right } = node;
    const factors =
      type === 'BinaryExpression' && operator === '*' ? [left, right] : /^[-+]=$/.test(operator) ? [right] : [];
    for (const factor of factors) if (MAY_BE_DELTA.test(nameOf(factor))) add('dt', factor, textOf(factor));
    if (type !== 'CallExpression' || textOf(node.callee) !== 'Math.min' || node.arguments.length !== 2) return;
    const [free, another] = node.arguments.filter((argument) => !isConstant(argument));
    if (free && !another && TIME_WORDS.test(textOf(free))) add('clamp', node, textOf(free));
  }
  for (const program of parseFile(text)) walk(program, visit);
  return sites
    .filter((site) => !sites.some((other) => other !== site && other.start <= site.start && site.end <= other.end))
    .sort((a, b) => a.start - b.start);
}

const replaced = (text, { start, end }, replacement) => text.slice(0, start) + replacement + text.slice(end);

/** A `dt` becomes the constant that it is at 60 Hz, and a clamp is dropped. */
export const mutated = (text, site) =>
  replaced(text, site, site.kind === 'dt' ? `${Number(site.value.toPrecision(4))}` : `(${site.free})`);

/** The same fault in a form that leaves play at 60 Hz exactly as it was, so that any difference in what is drawn is the fault's. */
export const mutatedExactly = (text, site) =>
  site.kind === 'dt' ? replaced(text, site, `(${site.free} * byRate())`) : mutated(text, site);

/** The script as it is, except that each site tells `hit` of its value. */
export const instrumented = (text, sites, idOf) =>
  sites.reduceRight(
    (rest, site) => replaced(rest, site, `hit(${idOf(site)}, ${text.slice(site.start, site.end)})`),
    text,
  );
