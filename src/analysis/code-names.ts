import type { Definition, Position } from '../model/source.ts';
import { type Node, type Program, walk } from './syntax.ts';

const DEFINITIONS =
  /^(Function(Declaration|Expression)|ArrowFunctionExpression|(Object|Class|ClassPrivate)Method|Class(Declaration|Expression))$/;

export const startOf = ({ loc }: Node): Position => ({
  line: loc?.start.line ?? 0,
  column: (loc?.start.column ?? 0) + 1,
});

export const isBefore = (a: Position, b: Position): boolean =>
  a.line < b.line || (a.line === b.line && a.column < b.column);

/** Without TypeScript's `!` and `as`. */
export const bare = (node: Node): Node =>
  node.type === 'TSNonNullExpression' || node.type === 'TSAsExpression' ? bare(node.expression) : node;

/** What an expression such as `this.timer` or `timer!` refers to, as text. Undefined for one that is computed. */
export function referenceOf(typed: Node | null | undefined): string | undefined {
  const node = typed && bare(typed);
  if (node?.type === 'Identifier') return node.name;
  if (node?.type === 'ThisExpression') return 'this';
  if (node?.type === 'PrivateName') return `#${node.id.name}`;
  if (node?.type !== 'MemberExpression' && node?.type !== 'OptionalMemberExpression') return undefined;
  return node.computed ? undefined : `${referenceOf(node.object) ?? '…'}.${referenceOf(node.property)}`;
}

/** The last name of such an expression: `timer`. */
export const nameOf = (node: Node | null | undefined): string | undefined => referenceOf(node)?.split('.').at(-1);

/** The same for a test by pattern: empty where there is none. */
export const lastNameOf = (node: Node): string => nameOf(node) ?? '';

/** The variable or property in which a declaration or an assignment keeps its value. */
export function targetOf(node: Node | undefined): Node | undefined {
  if (node?.type === 'VariableDeclarator') return node.id;
  if (node?.type === 'AssignmentExpression') return node.left;
  const isField =
    node?.type === 'ObjectProperty' || node?.type === 'ClassProperty' || node?.type === 'ClassPrivateProperty';
  return isField ? node.key : undefined;
}

/** The nodes that a position lies in, the innermost last. */
export function nodesAt(programs: Program[], at: Position): Node[] {
  const nodes: Node[] = [];
  for (const program of programs) {
    walk(program, (node) => {
      const end = { line: node.loc?.end.line ?? 0, column: (node.loc?.end.column ?? 0) + 1 };
      return !isBefore(at, startOf(node)) && isBefore(at, end) && nodes.push(node) > 0;
    });
  }
  return nodes;
}

/** The innermost function or class around a position. Undefined at the top of a script. */
export function definitionAt(programs: Program[], at: Position): Definition | undefined {
  const nodes = nodesAt(programs, at);
  const index = nodes.findLastIndex(({ type }) => DEFINITIONS.test(type));
  const [node, parent] = [nodes[index], nodes[index - 1]];
  if (!node) return undefined;
  const start = startOf(node);
  if (node.type === 'ClassMethod' && node.kind === 'constructor') {
    return { name: definitionAt(programs, startOf(parent as Node))?.name, start };
  }
  const name = nameOf('key' in node ? node.key : ((('id' in node && node.id) || targetOf(parent)) as Node | undefined));
  return { name, passedTo: parent?.type === 'CallExpression' ? nameOf(parent.callee) : undefined, start };
}
