import { lookId } from './looks.ts';
import type { DrawRecorder } from './stage.ts';
import { Surface } from './surface.ts';

interface Entity {
  name?: string;
  x: number;
  y: number;
}

/** What a game may offer as `window.loopAudit`. */
export interface Hook {
  entities?(): Record<string, Entity> | Entity[];
  mount?(): unknown;
  unmount?(): unknown;
}

/** Authors' entities have no size; this one keeps them from being taken for particles. */
const ENTITY_PX = 32;

export const authorHook = (): Hook | undefined => (globalThis as { loopAudit?: Hook }).loopAudit;

/** The witness for authors who name their entities. Returns what to call once a frame. */
export function probeHook(stage: DrawRecorder): () => void {
  const surface = new Surface('hook');
  return () => {
    try {
      const entities = authorHook()?.entities?.();
      if (!entities) return;
      const picture = stage.draw(surface);
      for (const [key, entity] of Object.entries(entities)) {
        if (entity)
          picture.add(
            lookId(String(Array.isArray(entities) ? (entity.name ?? key) : key)),
            entity.x,
            entity.y,
            0,
            ENTITY_PX,
            ENTITY_PX,
          );
      }
    } catch {
      // The game may not have made its entities yet. The other witnesses still see it.
    }
  };
}
