import { bare, lastNameOf } from '../code-names.ts';
import { type Node, type Program, walk } from '../syntax.ts';
import {
  type FunctionNode,
  factorsOf,
  has,
  isDiscarded,
  isFunction,
  isReference,
  localsOf,
  lotteryIn,
  parametersOf,
  rootOf,
  rootsIn,
  textOf,
} from './shapes.ts';
import { FRAME_MS, isClockUnit, unitAt } from './units.ts';

/**
 * `step`: `x += v`. `count`: `n++`. `decay`: `v *= 0.9`. `ease`: `x += (goal - x) * 0.1`. `test`: the condition of an
 * `if`. `value` and `parameter`: a number that is stored, passed on or returned, and may be a frame's time.
 */
export type SiteKind = 'step' | 'count' | 'decay' | 'ease' | 'test' | 'call' | 'value' | 'parameter';

/** A place in a function at which a game may depend on the display. */
export interface Site {
  kind: SiteKind;
  node: Node;
  /** The part of it that a remedy changes. */
  operand: Node;
  /** What a step adds to, or the variable that gets a value. */
  target?: Node;
  /** It writes back to something that outlasts the frame. Any other sum must be seen to feed on itself. */
  isStored?: boolean;
  /** A helper's step, such as a vector's `add`, is its caller's. This many of the helper's own calls surround it. */
  helperDepth?: number;
  isDiscarded?: boolean;
  statement: Node;
  owner: FunctionNode;
}

type Found = Omit<Site, 'node' | 'statement' | 'owner'>;

const MAX_HELPER_STATEMENTS = 4;
const MAY_BE_NUMBER = /^(Identifier|(Member|Binary|Call|Conditional|Logical|TSAs|TSNonNull)Expression)$/;
const EASING_CALL = /lerp|mix|linear/i;

const isSum = (node: Node): node is Node & { type: 'BinaryExpression' } =>
  node.type === 'BinaryExpression' && (node.operator === '+' || node.operator === '-');

/** `v * dt + wind * 2` is two steps, of which only one may go by frames. `now - last` is one. */
function stepsIn(operand: Node): Node[] {
  const termsOf = (node: Node): Node[] => (isSum(node) ? [node.left, node.right].flatMap(termsOf) : [node]);
  const terms = termsOf(operand);
  return terms.some((term) => factorsOf(term).length > 1) ? terms : [operand];
}

const isCall = (node: Node): node is Node & { type: 'CallExpression' } =>
  node.type === 'CallExpression' &&
  !/^(Super|Import)$/.test(node.callee.type) &&
  !/^(Math|eval|require)$/.test(rootOf(node.callee) ?? '');

/** A whole number is a size or a count. `0.016` may be a frame's time. */
const mayBeTime = (node: Node): boolean =>
  MAY_BE_NUMBER.test(node.type) || (node.type === 'NumericLiteral' && !Number.isInteger(node.value));

/** `0.016`, `16.67` and `1 / 60`, which stand for a frame's time in many games. */
function isFrameConstant(node: Node): boolean {
  const numberOf = (part: Node): number => (part.type === 'NumericLiteral' ? part.value : NaN);
  const isQuotient = node.type === 'BinaryExpression' && node.operator === '/';
  const value = isQuotient ? numberOf(node.left) / numberOf(node.right) : numberOf(node);
  return !Number.isInteger(value) && isClockUnit(unitAt(value / FRAME_MS));
}

/** The part of a product that decides how much of a gap is closed. There is none where two variables stand apart. */
function shareOf(product: Node, isGap: (factor: Node) => boolean): Node | undefined {
  if (product.type !== 'BinaryExpression' || product.operator !== '*') return undefined;
  if (isGap(product.left) || isGap(product.right)) return isGap(product.left) ? product.right : product.left;
  const factors = factorsOf(product);
  const others = factors.filter((factor) => !isGap(factor));
  const variables = others.filter(({ type }) => type !== 'NumericLiteral');
  return others.length < factors.length && variables.length <= 1 ? (variables[0] ?? others.at(-1)) : undefined;
}

/** The chance is tallied too, so that one which goes by time is seen to shrink. */
function testOf(test: Node): Found[] {
  if (test.type === 'SequenceExpression') return testOf(test.expressions.at(-1) as Node);
  const chance = lotteryIn(test)?.right;
  return [{ kind: 'test', operand: test }, ...(chance ? [{ kind: 'value', operand: chance } as const] : [])];
}

/** The sites of one script. */
export function findSites(program: Program, text: string): Site[] {
  const sites: Site[] = [];
  const locals = new Map<FunctionNode, Set<string>>();
  const isSame = (a: Node, b: Node): boolean => textOf(text, a) === textOf(text, b);

  function isStored(target: Node, owner: FunctionNode): boolean {
    if (!locals.has(owner)) locals.set(owner, localsOf(owner));
    return target.type !== 'Identifier' || !locals.get(owner)?.has(target.name);
  }

  function stepOf(
    target: Node,
    operand: Node,
    isWrittenBack: boolean,
    owner: FunctionNode,
    inside: readonly Node[],
  ): Found {
    const isGap = (factor: Node): boolean =>
      (isSum(factor) ? [factor.left, factor.right] : [factor]).some((side) => isSame(side, target));
    const share = shareOf(operand, isGap);
    const stored = isWrittenBack && isStored(target, owner);
    if (share) return { kind: 'ease', operand: share, target, isStored: stored };
    const roots = [...rootsIn(operand)];
    const isPassedIn = (root: string): boolean =>
      root !== rootOf(target) && parametersOf(owner).some(({ name }) => name === root);
    const isShort = owner.body.type !== 'BlockStatement' || owner.body.body.length <= MAX_HELPER_STATEMENTS;
    const isHelper =
      isShort && roots.length > 0 && roots.every(isPassedIn) && !has(operand, ({ type }) => type === 'NumericLiteral');
    return {
      kind: 'step',
      operand,
      target,
      isStored: stored,
      ...(isHelper && { helperDepth: inside.filter(isCall).length }),
    };
  }

  /** `inside` is the nodes between the function and this one. */
  function sitesAt(node: Node, owner: FunctionNode, inside: readonly Node[]): Found[] {
    const parent = inside.at(-1) ?? owner;
    const assigned = inside.findLast((each) => each.type === 'AssignmentExpression')?.left;
    const isAssigned = (side: Node): boolean => !!assigned && isSame(side, assigned);
    switch (node.type) {
      case 'UpdateExpression': {
        const counts = isReference(node.argument) && isStored(node.argument, owner) && parent.type !== 'ForStatement';
        return counts ? [{ kind: 'count', operand: node, target: node.argument, isStored: true }] : [];
      }
      case 'AssignmentExpression': {
        const { operator, left: target, right: operand } = node;
        if (!isReference(target) || parent.type === 'ForStatement') return [];
        if (operator === '+=' || operator === '-=')
          return stepsIn(operand).map((step) => stepOf(target, step, true, owner, inside));
        if (operator === '*=' || operator === '/=')
          return isStored(target, owner) ? [{ kind: 'decay', operand, target, isStored: true }] : [];
        return operator === '=' && mayBeTime(operand) ? [{ kind: 'value', operand, target }] : [];
      }
      case 'VariableDeclarator':
        return node.id.type === 'Identifier' && node.init && mayBeTime(node.init)
          ? [{ kind: 'value', operand: node.init, target: node.id }]
          : [];
      case 'BinaryExpression': {
        const [target, operand] =
          node.operator !== '-' && isAssigned(node.right) ? [node.right, node.left] : [node.left, node.right];
        const isReturned = parent.type === 'ReturnStatement' || parent === owner;
        if (node.operator === '/' && isReturned) return [{ kind: 'value', operand: node }];
        if (node.operator === '*') {
          const isDecay = isAssigned(target) && parent.type === 'AssignmentExpression' && parent.operator === '=';
          if (isDecay && isStored(target, owner)) return [{ kind: 'decay', operand, target, isStored: true }];
          return [node.left, node.right].filter(isFrameConstant).map((factor) => ({ kind: 'value', operand: factor }));
        }
        const isKept = parent.type !== 'BinaryExpression' || /^[-+%]$/.test(parent.operator);
        const mayGrow = isReference(target) || bare(target).type === 'CallExpression';
        // To hold back the `- 1` of a last index would send a loop past the end of its list.
        const isIndex =
          lastNameOf(target) === 'length' ||
          (parent.type === 'VariableDeclarator' && inside.at(-3)?.type === 'ForStatement');
        return isSum(node) && isKept && mayGrow && !isIndex && !/^(String|Template)Literal$/.test(operand.type)
          ? [stepOf(target, operand, isAssigned(target), owner, inside)]
          : [];
      }
      case 'IfStatement':
        return testOf(node.test);
      // A minifier's `if`.
      case 'LogicalExpression':
        return node.operator !== '??' && isDiscarded(node, [owner, ...inside]) ? testOf(node.left) : [];
      case 'CallExpression': {
        const [first, , share] = node.arguments;
        if (share && first && isAssigned(first) && EASING_CALL.test(lastNameOf(node.callee)))
          return [{ kind: 'ease', operand: share, target: first, isStored: true }];
        if (!isCall(node)) return [];
        return [
          { kind: 'call', operand: node, isDiscarded: isDiscarded(node, [owner, ...inside]) },
          ...node.arguments
            .filter((each) => mayBeTime(each) || (each.type === 'NumericLiteral' && node.arguments.length === 1))
            .map((operand): Found => ({ kind: 'value', operand })),
        ];
      }
      default:
        return [];
    }
  }

  walk(program, (node, ancestors) => {
    if (isFunction(node)) {
      const statements: Node[] = node.body.type === 'BlockStatement' ? node.body.body : [node.body];
      for (const target of parametersOf(node)) {
        const statement = statements.find(
          (each) => textOf(text, each).includes(target.name) && rootsIn(each).has(target.name),
        );
        if (statement)
          sites.push({ kind: 'parameter', node: statement, operand: target, target, statement, owner: node });
      }
    }
    const ownerAt = ancestors.findLastIndex(isFunction);
    if (ownerAt < 0 || !/Expression$|^(VariableDeclarator|IfStatement)$/.test(node.type)) return;
    const owner = ancestors[ownerAt] as FunctionNode;
    const inside = ancestors.slice(ownerAt + 1);
    const statement = [...inside, node].findLast(({ type }) => /(Statement|Declaration)$/.test(type)) ?? owner.body;
    sites.push(...sitesAt(node, owner, inside).map((found) => ({ ...found, node, statement, owner })));
  });
  return sites;
}
