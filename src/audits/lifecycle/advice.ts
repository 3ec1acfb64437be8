import type { CleanUp, ResourceSeries, Retainer } from '../../model/recordings/memory-series.ts';
import type { SourceSite } from '../../model/source.ts';
import { engineOf } from './blame.ts';
import type { Cadence } from './cadence.ts';
import { RESOURCES } from './resources.ts';

const FLAW_ADVICE: Record<CleanUp['flaw'], string> = {
  'not-aborted': 'It has a signal, which is never aborted. Call abort() on its controller when it is no longer needed.',
  'not-called':
    'Its clean-up is written, but does not run for it. Run that when it is no longer needed, and before its variable gets a new value.',
  'other-function':
    'removeEventListener gets another function than was added: bind() and an arrow make a new one each time. Keep it in a variable, and pass that to both.',
  'other-capture': 'Pass removeEventListener the same capture flag as addEventListener.',
};

const engineAdvice = (engine: string): string =>
  `This is in ${engine}, not in your code. Call its destroy() or dispose() if you do not; else update it, or keep one instance for the life of the page.`;

/** `engine` is the library that is to blame, where one is. */
export function resourceAdvice({ kind, maker, cleanUp }: ResourceSeries, engine?: string): string {
  if (engine && RESOURCES[kind].nature !== 'running') return engineAdvice(engine);
  if (cleanUp) return FLAW_ADVICE[cleanUp.flaw];
  // An engine makes GPU objects at the line that first draws them, which is not the one to dispose of.
  if (!maker || kind === 'gpu-object') return RESOURCES[kind].fix;
  return `Call destroy() or dispose() on what this line makes. If you do, update ${engineOf(maker)}.`;
}

export function retainerAdvice({ source, isSubscription, bundledWith }: Retainer, { unit }: Cadence): string {
  const engine = engineOf(source);
  if (engine) return engineAdvice(engine);
  const advice = isSubscription
    ? `This line's callback is kept, with all that it refers to. Take it back, as with off(), ${unit === 'cycle' ? 'on unmount' : 'before this line runs again'}`
    : `Take entries out when they are done with${unit === 'cycle' ? ', at the latest on unmount' : ''}, or give the collection a limit`;
  return `${advice}${bundledWith ? `; serve a source map to see whether it is yours or ${bundledWith}'s` : ''}.`;
}

/** Where a resource's clean-up is written, and the line in another file that asks for the resource. */
export function causeSites({
  source,
  cleanUp,
  callers = [],
}: ResourceSeries): { label: string; source?: SourceSite }[] {
  const outermost = callers.at(-1)?.source;
  return [
    { label: 'Its clean-up', source: cleanUp?.source },
    { label: 'Started from', source: outermost?.file === source?.file ? undefined : outermost },
  ];
}
