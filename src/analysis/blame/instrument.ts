import MagicString from 'magic-string';
import { HOOKS as H } from '../../model/calls/sites.ts';
import type { Node } from '../syntax.ts';
import { isReference, textOf } from './shapes.ts';
import type { Site } from './sites.ts';

/** Text that goes before and after a node. It begins with a name, since a bracket would continue the line above. */
type Wrap = [node: Node, before: string, after: string];

function wrapsOf(
  { kind, node, operand, target, helperDepth, isDiscarded, owner }: Site,
  site: number,
  text: string,
): Wrap[] {
  const id = helperDepth === undefined ? site : `${H}.caller(${site},${helperDepth})`;
  // On one line, so that the lines of stacks stay true.
  const again = (part: Node): string => textOf(text, part).replace(/\s*\n\s*/g, ' ');
  const hook = (name: string, part: Node, first = ''): Wrap => [part, ` ${H}.${name}(${id},(${first}`, '))'];
  const base = (): string => `${H}.base(${id},${again(target as Node)}),`;
  switch (kind) {
    case 'count':
      return [[node, ` ${H}.pass((${base()}${H}.step(${id},1))?`, `:${again(target as Node)})`]];
    case 'step':
    case 'ease':
    case 'decay': {
      const name = kind === 'decay' ? 'factor' : 'step';
      return isReference(target as Node)
        ? [hook(name, operand, base())]
        : [hook('base', target as Node), hook(name, operand)];
    }
    case 'test':
      return [hook('test', operand)];
    case 'value':
      return [hook('step', operand)];
    case 'call': {
      const callee = node.type === 'CallExpression' && node.callee;
      const receiver =
        callee && callee.type === 'MemberExpression' && isReference(callee.object) ? `,${again(callee.object)}` : '';
      return [[node, ` ${H}.leave(${H}.${isDiscarded ? 'enter' : 'into'}(${id}${receiver})&&`, ')']];
    }
    case 'parameter': {
      const update = ` ${again(operand)}=${H}.step(${id},${again(operand)})`;
      if (node === owner.body) return [[node, `(${update},`, ')']];
      return [[node, `${update};`, '']];
    }
  }
}

/** A script or a page in which each site calls its hook. Sites are numbered from `firstId`. */
export function instrument(text: string, sites: Site[], firstId: number): string {
  const wraps = sites.flatMap((site, at) => wrapsOf(site, firstId + at, text));
  const code = new MagicString(text);
  const lengthOf = ([{ start, end }]: Wrap): number => (end as number) - (start as number);
  // The outer first. Of two around one node, that of the outer site was found first.
  for (const [{ start, end }, before, after] of wraps.sort((a, b) => lengthOf(b) - lengthOf(a))) {
    code.appendRight(start as number, before).prependLeft(end as number, after);
  }
  return code.toString();
}
