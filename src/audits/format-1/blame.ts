import type { RateComparison } from '../../model/recordings/timed-play.ts';
import type { Fault } from '../../model/result.ts';
import type { SourceSite } from '../../model/source.ts';
import { located } from '../audit.ts';
import { identityOf } from '../refresh-rate/blame.ts';

type Sources = Pick<RateComparison, 'identities' | 'loop'>;

/** A run of format 1 holds no experiment, only the text of the lines that wrote to an entity. */
const USES_TIME = /\b(dt|delta\w*|elapsed\w*|\w*[dD]eltaT\w*|\w+Dt|timeScale|scale|seconds|step)\b/;
const ACCUMULATES = /[-+*]=|\+\+|--/;

const lineOf = ({ frame, line }: SourceSite): string => frame.find((each) => each.line === line)?.text ?? '';

/** `x += 1` or `x = Math.min(x + 1, 9)`, as opposed to a copy or a setter. */
function updatesItself(site: SourceSite): boolean {
  const text = lineOf(site);
  const [, target, value] = /([\w$.[\]]+)\s*=(?!=)(.*)/.exec(text) ?? [];
  return ACCUMULATES.test(text) || (!!target && !!value?.includes(target));
}

/**
 * Names an entity and points at the statement that moves it without regard to time. Where there is none, or the fault
 * is the `loop`'s own, it points at the loop.
 */
export function blame(
  sources: Sources,
  look: string,
  culprit: 'statement' | 'loop',
): Pick<Fault, 'entity' | 'source' | 'related'> {
  const { loop } = sources;
  const { name = look, statements = [] } = identityOf(sources, look) ?? {};
  const own = statements.filter(({ owner }) => owner === 'game');
  const timeless = own.filter((site) => !USES_TIME.test(lineOf(site)));
  const statement = timeless.find((site) => ACCUMULATES.test(lineOf(site))) ?? own.find(updatesItself);
  const source = (culprit === 'loop' ? loop : statement) ?? loop ?? statements[0];
  const related = [
    { label: 'The loop', source: loop },
    { label: 'Moved here', source: statement ?? own[0] ?? statements[0] },
  ];
  return { entity: name, source, related: located(related.filter((each) => each.source !== source)) };
}
