import type { BinaryExpression, Function as FunctionNode } from '@babel/types';
import { bare, lastNameOf } from '../code-names.ts';
import { type Node, walk } from '../syntax.ts';

export type { FunctionNode };

export const isFunction = (node: Node): node is FunctionNode => 'params' in node && 'body' in node;

export const textOf = (text: string, { start, end }: Pick<Node, 'start' | 'end'>): string =>
  text.slice(start as number, end as number);

export const contains = (outer: Node, inner: Node): boolean =>
  (outer.start as number) <= (inner.start as number) && (inner.end as number) <= (outer.end as number);

/** `this.balls[i].x`, which can be read a second time to no effect. */
export function isReference(typed: Node): boolean {
  const node = bare(typed);
  if (node.type !== 'MemberExpression') return node.type === 'Identifier' || node.type === 'ThisExpression';
  return (
    isReference(node.object) && (!node.computed || node.property.type.endsWith('Literal') || isReference(node.property))
  );
}

/** `ball` of `ball.pos.x`. */
export function rootOf(typed: Node): string | undefined {
  const node = bare(typed);
  if (node.type === 'MemberExpression') return rootOf(node.object);
  return node.type === 'ThisExpression' ? 'this' : node.type === 'Identifier' ? node.name : undefined;
}

/** The variables that an expression reads. */
export function rootsIn(expression: Node): Set<string> {
  const roots = new Set<string>();
  walk(expression, (node) => {
    const root = rootOf(node);
    if (root) roots.add(root);
    return !root;
  });
  return roots;
}

export const parametersOf = ({ params }: FunctionNode): (Node & { type: 'Identifier' })[] =>
  params
    .map((each) => (each.type === 'AssignmentPattern' ? each.left : each))
    .filter((each) => each.type === 'Identifier');

/** The variables that last no longer than one call of a function. One that awaits may be a game's whole loop. */
export function localsOf(owner: FunctionNode): Set<string> {
  const locals = new Set(parametersOf(owner).map(({ name }) => name));
  if (owner.async || owner.generator) return locals;
  walk(owner.body, (node) => {
    if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier') locals.add(node.id.name);
    return !isFunction(node);
  });
  return locals;
}

/** The factors of a product. */
export const factorsOf = (node: Node): Node[] =>
  node.type === 'BinaryExpression' && node.operator === '*' ? [node.left, node.right].flatMap(factorsOf) : [node];

/** Nothing reads its value. */
export function isDiscarded(node: Node, ancestors: readonly Node[]): boolean {
  const parent = ancestors.at(-1) as Node;
  const isLeading = parent.type === 'SequenceExpression' && parent.expressions.at(-1) !== node;
  if (isLeading || parent.type === 'ExpressionStatement' || parent.type === 'ArrowFunctionExpression') return true;
  const passesOn =
    parent.type === 'SequenceExpression' || (parent.type === 'LogicalExpression' && parent.right === node);
  return passesOn && isDiscarded(parent, ancestors.slice(0, -1));
}

function find(root: Node, matches: (node: Node) => boolean): Node | undefined {
  let found: Node | undefined;
  walk(root, (node) => {
    if (!found && matches(node)) found = node;
    return !found;
  });
  return found;
}

export const has = (root: Node, matches: (node: Node) => boolean): boolean => !!find(root, matches);

export const isRandom = (node: Node): boolean =>
  node.type === 'CallExpression' && /rand|chance|between|rng/i.test(lastNameOf(node.callee));

/** The comparison in a test that draws a random number on its left. */
export const lotteryIn = (test: Node): BinaryExpression | undefined =>
  find(
    test,
    (node) => node.type === 'BinaryExpression' && /^([<>]=?|===?)$/.test(node.operator) && has(node.left, isRandom),
  ) as BinaryExpression | undefined;
