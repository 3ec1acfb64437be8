import type { Probe, ProbeContext } from '../probe.ts';
import { lookId } from '../tracking/looks.ts';
import { Surface } from '../tracking/surface.ts';

interface HookEntity {
  name?: string;
  x: number;
  y: number;
}

/** What a game may offer as `window.loopAudit`. */
export interface Hook {
  entities?(): Record<string, HookEntity> | HookEntity[];
  mount?(): unknown;
  unmount?(): unknown;
}

/** Authors' entities have no size; this one keeps them from being taken for particles. */
const ENTITY_PX = 32;

export const authorHook = (): Hook | undefined => (globalThis as { loopAudit?: Hook }).loopAudit;

/** The probe for authors who name their entities. */
export function probeHook({ draws }: ProbeContext): Probe {
  const surface = new Surface('hook');
  function readFrame(): void {
    try {
      const entities = authorHook()?.entities?.();
      if (!entities) return;
      const list = draws.draw(surface);
      for (const [key, entity] of Object.entries(entities)) {
        if (entity)
          list.add(
            lookId(String(Array.isArray(entities) ? (entity.name ?? key) : key)),
            entity.x,
            entity.y,
            0,
            ENTITY_PX,
            ENTITY_PX,
          );
      }
    } catch {
      // The game may not have made its entities yet. The other probes still see it.
    }
  }
  return { readFrame };
}
