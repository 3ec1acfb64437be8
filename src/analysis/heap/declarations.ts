import type { Position } from '../../model/source.ts';
import { isBefore, nameOf, referenceOf, startOf } from '../code-names.ts';
import { type Node, parseFile, walk } from '../syntax.ts';

/** Where a script uses each name. A heap snapshot gives names alone. */
export interface Uses {
  /** Where a variable is declared, else where it is assigned, as a global is. */
  declarationsOf(name: string): Position[];
  /** Where something is added to a collection of that name. */
  additionsTo(name: string): Position[];
  /** Where a property of that name is read or written. */
  accessesOf(name: string): Position[];
  /** Where a function of that name is passed to a call. */
  handoversOf(name: string): Position[];
  /** Where an emitter is given a listener for that event. */
  subscriptionsTo(event: string): Position[];
}

type Use = 'declared' | 'assigned' | 'added' | 'accessed' | 'passed' | 'subscribed';
type Note = (use: Use, name: string | undefined, at: Node) => void;
type Assignment = Extract<Node, { type: 'AssignmentExpression' }>;
type Call = Extract<Node, { type: 'CallExpression' | 'OptionalCallExpression' }>;

const GLOBAL_OBJECT = /^(window|self|globalThis)$/;
const ADDS = /^(push|unshift|add|set)$/;
const SUBSCRIBES = /^(on|once|addListener|subscribe)$/;
const TAKES_BACK = /^(off|un[a-z]+|remove\w*|delete|indexOf|has)$/;

const isMember = (node: Node) => node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression';

/** A collection's own name: `log` in `this.log`. */
const nameNodeOf = (node: Node): Node => (isMember(node) ? node.property : node);

function noteAssignment({ left, operator }: Assignment, note: Note): void {
  if (isMember(left) && left.computed) note('added', nameOf(left.object), nameNodeOf(left.object));
  else if (operator === '+=') note('added', nameOf(left), nameNodeOf(left));
  else if (!isMember(left) || GLOBAL_OBJECT.test(referenceOf(left.object) ?? ''))
    note('assigned', nameOf(left), nameNodeOf(left));
}

function noteCall({ callee, arguments: args }: Call, note: Note): void {
  const method = nameOf(callee) ?? '';
  const at = nameNodeOf(callee);
  if (isMember(callee) && ADDS.test(method)) note('added', nameOf(callee.object), nameNodeOf(callee.object));
  if (SUBSCRIBES.test(method) && args[0]?.type === 'StringLiteral') note('subscribed', args[0].value, at);
  if (!TAKES_BACK.test(method)) for (const argument of args) note('passed', nameOf(argument), at);
}

export function readUses(text: string): Uses {
  const places = new Map<string, Position[]>();
  const note: Note = (use, name, at) => {
    if (name === undefined) return;
    const known = places.get(`${use} ${name}`);
    if (known) known.push(startOf(at));
    else places.set(`${use} ${name}`, [startOf(at)]);
  };
  for (const program of parseFile(text)) {
    walk(program, (node) => {
      if (
        node.type === 'VariableDeclarator' ||
        node.type === 'ClassDeclaration' ||
        node.type === 'FunctionDeclaration'
      ) {
        if (node.id) note('declared', nameOf(node.id), node.id);
      } else if (node.type === 'AssignmentExpression') noteAssignment(node, note);
      else if (node.type === 'CallExpression' || node.type === 'OptionalCallExpression') noteCall(node, note);
      else if (isMember(node) && !node.computed) note('accessed', nameOf(node.property), node.property);
    });
  }
  const find = (use: Use, name: string) => places.get(`${use} ${name}`);
  return {
    declarationsOf: (name) => find('declared', name) ?? find('assigned', name) ?? [],
    additionsTo: (name) => find('added', name) ?? [],
    accessesOf: (name) => find('accessed', name) ?? [],
    handoversOf: (name) => find('passed', name) ?? [],
    subscriptionsTo: (event) => find('subscribed', event) ?? [],
  };
}

/** Of several declarations, a function sees the last one before it, unless all come after it. */
export const nearest = <T extends Position>(candidates: T[], to: Position | undefined): T | undefined =>
  (to && candidates.findLast((candidate) => isBefore(candidate, to))) ?? candidates[0];
