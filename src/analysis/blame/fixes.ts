import type { Remedy } from '../../model/calls/sites.ts';
import type { Flaw } from '../../model/recordings/blame.ts';
import { lastNameOf } from '../code-names.ts';
import { type Node, walk } from '../syntax.ts';
import { factorsOf, isFunction, lotteryIn, textOf } from './shapes.ts';
import type { Site } from './sites.ts';
import { FRAME_MS, type Unit, unitAt } from './units.ts';

export interface TextEdit {
  start: number;
  end: number;
  text: string;
}

/** A site in one text: the script as it was served, or the author's file. */
export interface Spot {
  /** The script's URL, or the file's path. */
  name: string;
  text: string;
  site: Site;
  /** The variable in scope that holds the frame's time. */
  delta?: { name: string; unit: Unit };
}

/** The expressions that a fix may use for the length of this frame, in frames of the reference rate. */
export interface FrameLength {
  exact: string;
  /** In whole frames, so 0 in some frames of a fast display. */
  whole?: string;
}

const NEEDS_NO_BRACKETS = /^(Identifier|NumericLiteral|(Member|Call|TSNonNull)Expression)$/;
export const REQUESTS_FRAME = /anim\w*frame|^raf$/i;

export function flawOf({ kind }: Site, remedy: Remedy): Flaw {
  if (remedy.how === 'pace') return kind as Flaw;
  if (remedy.how === 'retime') return remedy.was === 'more' ? 'remainder' : 'time';
  return remedy.how === 'limit' ? 'limiter' : 'unclamped';
}

export const inFrames = ({ name, unit }: NonNullable<Spot['delta']>, referenceHz: number): string =>
  ({ ms: `${name} / (1000 / ${referenceHz})`, seconds: `${name} * ${referenceHz}`, frames: name })[unit];

const replace = ({ start, end }: Node, text: string): TextEdit => ({
  start: start as number,
  end: end as number,
  text,
});

const insertBefore = ({ start }: Node, text: string): TextEdit => ({
  start: start as number,
  end: start as number,
  text,
});

/** What separates a statement from a new one before it: its line break and indent, or on a shared line a space. */
const breakBefore = (text: string, { start }: Node): string =>
  /\r?\n[ \t]*$/.exec(text.slice(Math.max(0, (start as number) - 200), start as number))?.[0] ?? ' ';

/** The edit that does to the text what a remedy did to the running game. Not every remedy has one. */
export function editOf(
  { text, site, delta }: Spot,
  remedy: Remedy,
  { exact, whole }: FrameLength,
): TextEdit | undefined {
  const { kind, node, operand, statement, target, owner } = site;
  const own = textOf(text, operand);
  const bracketed = (part: Node): string =>
    NEEDS_NO_BRACKETS.test(part.type) ? textOf(text, part) : `(${textOf(text, part)})`;
  const scaled = (part: Node): TextEdit =>
    textOf(text, part) === '1'
      ? replace(part, exact)
      : replace(
          part,
          `${part.type === 'BinaryExpression' && /^[*/]$/.test(part.operator) ? textOf(text, part) : bracketed(part)} * ${exact}`,
        );
  const exponent = exact.includes(' ') ? `(${exact})` : exact;
  const isStatement = statement.type === 'ExpressionStatement' && statement.expression === node;
  const onlyIf = (value: boolean, due: string): string =>
    value ? `${whole} > 0${due && ` && ${due}`}` : `${whole} === 0${due && ` || ${due}`}`;

  if (remedy.how === 'clamp') {
    const clamped = `Math.min(${own}, ${remedy.most})`;
    if (kind !== 'parameter') return replace(operand, clamped);
    return node === owner.body
      ? replace(node, `(${own} = ${clamped}, ${textOf(text, node)})`)
      : insertBefore(node, `${own} = ${clamped};${breakBefore(text, node)}`);
  }
  if (remedy.how === 'limit') return whole ? replace(operand, onlyIf(remedy.value, '')) : undefined;
  // Only a constant can be scaled. Time that was lost has to be kept where it is lost.
  if (remedy.how === 'retime' && remedy.was !== 'constant') return undefined;
  if (remedy.how === 'retime')
    return delta && delta.unit === unitAt(remedy.perMs) ? replace(operand, delta.name) : scaled(operand);
  switch (kind) {
    case 'step': {
      // `speed * 0.016` has the frame's time in it as a constant.
      const constant = factorsOf(operand).find(
        (factor) =>
          factor.type === 'NumericLiteral' &&
          !Number.isInteger(factor.value) &&
          delta?.unit === unitAt(factor.value / FRAME_MS),
      );
      return constant && delta && constant !== operand ? replace(constant, delta.name) : scaled(operand);
    }
    case 'decay':
      return replace(operand, `${bracketed(operand)} ** ${exponent}`);
    case 'ease':
      return replace(operand, `(1 - (1 - ${bracketed(operand)}) ** ${exponent})`);
    case 'count': {
      // A count may be an index, or be tested for one value.
      const change = `${textOf(text, target as Node)} ${own.includes('++') ? '+' : '-'}= ${whole ? `Math.sign(${whole})` : exact}`;
      return isStatement ? replace(node, change) : undefined;
    }
    case 'test': {
      const lottery = lotteryIn(operand);
      if (lottery?.operator.startsWith('<') && textOf(text, lottery.left) === 'Math.random()')
        return scaled(lottery.right);
      return whole ? replace(operand, onlyIf(!remedy.idle, bracketed(operand))) : undefined;
    }
    default:
      return whole && isStatement ? insertBefore(node, `for (let step = ${whole}; step > 0; step--) `) : undefined;
  }
}

/** Makes the function of a site leave out the frames in which no step is due, and still ask for the next. */
export function guardOf({ text, site: { owner } }: Spot, whole: string): TextEdit | undefined {
  const [first] = owner.body.type === 'BlockStatement' ? owner.body.body : [];
  let request: Node | undefined;
  walk(owner.body, (node, ancestors) => {
    const parent = ancestors.at(-1);
    if (node.type === 'CallExpression' && REQUESTS_FRAME.test(lastNameOf(node.callee)))
      request ??= parent?.type === 'AssignmentExpression' ? parent : node;
    return !isFunction(node);
  });
  const leave = request ? `{ ${textOf(text, request)}; return; }` : 'return;';
  return first && insertBefore(first, `if (${whole} === 0) ${leave}${breakBefore(text, first)}`);
}
