import { type Holding, MENU_ROUND, type ResourceKind } from '../../model/calls/resources.ts';
import { captureStack } from '../patch.ts';

/** What a resource is at present; undefined while it costs nothing. */
export type ResourceReading = { kind: ResourceKind; label: string; bytes?: number } | undefined;

export interface Registration {
  readonly subject: WeakRef<object> | undefined;
  readonly stack: string;
  readonly round: number;
  /** It must not close over the subject: the registry would keep it alive. */
  readonly read: (subject: never) => ResourceReading;
}

export type LiveResource = NonNullable<ResourceReading> & { stack: string; firstStack?: string; round: number };

/** What the game has acquired and not released. It holds nothing of the game's strongly. */
export class ResourceRegistry {
  /** The mount or round of play that is under way; 0 outside any. */
  round = 0;
  readonly #entries = new Set<Registration>();
  /** One copy of each stack, so that the registry's own memory levels off. */
  readonly #stacks = new Map<string, string>();

  /** Enters a resource that lives until it is released or its subject is collected. */
  acquire<T extends object>(subject: T | undefined, read: (subject: T) => ResourceReading): Registration {
    const text = captureStack();
    const stack = this.#stacks.get(text) ?? text;
    this.#stacks.set(stack, stack);
    const entry = { subject: subject && new WeakRef(subject), stack, round: this.round, read };
    this.#entries.add(entry);
    return entry;
  }

  release(entry: Registration | undefined): void {
    if (entry) this.#entries.delete(entry);
  }

  *lines(): Iterable<LiveResource> {
    for (const entry of this.#entries) {
      const subject = entry.subject?.deref();
      if (entry.subject && !subject) {
        this.#entries.delete(entry);
        continue;
      }
      const reading = entry.read(subject as never);
      if (reading) yield { ...reading, stack: entry.stack, round: entry.round };
    }
  }
}

/** A reader for a resource that never changes. It is made here, where no subject is in scope. */
export const always = (kind: ResourceKind, label: string, bytes?: number) => (): ResourceReading => ({
  kind,
  label,
  bytes,
});

export function tally(lines: LiveResource[], latestRound: number): Holding[] {
  const holdings = new Map<string, Holding>();
  const ofMenu = new Set(lines.filter(({ round }) => round === MENU_ROUND).map(({ stack }) => stack));
  for (const { kind, label, stack, firstStack, round, bytes = 0 } of lines) {
    const key = `${kind} ${label} ${stack} ${firstStack}`;
    const holding = holdings.get(key) ?? { kind, label, stack, firstStack, count: 0, bytes: 0, recent: 0 };
    holdings.set(key, holding);
    holding.count++;
    holding.bytes += bytes;
    if (round > 0 && round === latestRound && !ofMenu.has(stack)) holding.recent++;
  }
  return [...holdings.values()];
}
