import type { Absence } from '../../model/recordings/absences.ts';

export const seconds = (ms: number): string => `${Number((ms / 1000).toFixed(ms < 10_000 ? 2 : 0))} s`;

export function describeAbsence({ kind, durationMs }: Pick<Absence, 'kind' | 'durationMs'>): string {
  const length = seconds(durationMs);
  return {
    chrome: `${length} in a hidden tab`,
    firefox: `${length} in a hidden Firefox tab`,
    blurred: `${length} without focus`,
    hitch: `a hitch of ${length}`,
  }[kind];
}
