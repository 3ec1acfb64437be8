import type { ResourceKind } from '../model/calls/resources.ts';
import type { CleanUp } from '../model/recordings/memory-series.ts';
import type { Position } from '../model/source.ts';
import { nameOf, nodesAt, referenceOf, startOf, targetOf } from './code-names.ts';
import { type Node, type Program, walk } from './syntax.ts';

type Call = Extract<Node, { type: 'CallExpression' | 'OptionalCallExpression' | 'NewExpression' }>;

/** The calls that release a resource: each is given it, or is a method of it. */
const RELEASES: Partial<Record<ResourceKind, RegExp>> = {
  loop: /^(cancelAnimationFrame|cancelIdleCallback|clearTimeout)$/,
  interval: /^clearInterval$/,
  timeout: /^clearTimeout$/,
  observer: /^disconnect$/,
  worker: /^terminate$/,
  socket: /^close$/,
  'audio-context': /^close$/,
  'blob-url': /^revokeObjectURL$/,
};

const isCall = (node: Node): node is Call =>
  node.type === 'CallExpression' || node.type === 'OptionalCallExpression' || node.type === 'NewExpression';

function callsTo(programs: Program[], name: RegExp): Call[] {
  const calls: Call[] = [];
  for (const program of programs) {
    walk(program, (node) => void (isCall(node) && name.test(nameOf(node.callee) ?? '') && calls.push(node)));
  }
  return calls;
}

const optionOf = (options: Node | undefined, name: string): Node | undefined =>
  options?.type === 'ObjectExpression'
    ? options.properties.flatMap((one) =>
        one.type === 'ObjectProperty' && nameOf(one.key) === name ? one.value : [],
      )[0]
    : undefined;

function captures({ arguments: [, , options] }: Call): boolean {
  const flag = optionOf(options, 'capture') ?? options;
  return flag?.type === 'BooleanLiteral' && flag.value;
}

const eventOf = ({ arguments: [type] }: Call): string | undefined =>
  type?.type === 'StringLiteral' ? type.value : referenceOf(type);

function ofListener(programs: Program[], added: Call): CleanUp<Position> | undefined {
  if (optionOf(added.arguments[2], 'signal')) return { flaw: 'not-aborted' };
  const removals = callsTo(programs, /^removeEventListener$/).filter((call) => eventOf(call) === eventOf(added));
  const listener = referenceOf(added.arguments[1]);
  const same = removals.filter((call) => listener && referenceOf(call.arguments[1]) === listener);
  const exact = same.find((call) => captures(call) === captures(added));
  if (exact) return { flaw: 'not-called', source: startOf(exact) };
  if (same[0]) return { flaw: 'other-capture', source: startOf(same[0]) };
  // A removal of another named function most likely belongs to another listener.
  const futile = removals.find((call) => !referenceOf(call.arguments[1]));
  return futile && { flaw: 'other-function', source: startOf(futile) };
}

/** The clean-up that a file has for the leaked resource that it makes at a position, and why that has no effect. */
export function cleanUpFor(programs: Program[], kind: ResourceKind, at: Position): CleanUp<Position> | undefined {
  const nodes = nodesAt(programs, at);
  const made = nodes.findLast(isCall);
  if (!made) return undefined;
  if (kind === 'listener') return nameOf(made.callee) === 'addEventListener' ? ofListener(programs, made) : undefined;
  const handle = referenceOf(targetOf(nodes[nodes.indexOf(made) - 1]));
  const release = RELEASES[kind];
  if (!handle || !release) return undefined;
  const found = callsTo(programs, release).find(
    ({ callee, arguments: [given] }) =>
      referenceOf(given) === handle || referenceOf(callee) === `${handle}.${nameOf(callee)}`,
  );
  return found && { flaw: 'not-called', source: startOf(found) };
}
