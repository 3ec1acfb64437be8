import { type CallFrame, frameKey } from '../../model/source.ts';

/** `item` is any member of a collection; `browser` is a retainer outside script, such as the document. */
export type PathStepKind = 'root' | 'scope' | 'variable' | 'property' | 'item' | 'function' | 'browser';

/** Past this many, names are data, as a dictionary's keys are. The window alone has over a thousand. */
const MAX_CHILDREN = 4000;
const MAX_DEPTH = 48;
/** A linked list repeats one name, or two. */
const FOLD_DEPTH = 2;

/**
 * A retainer path with its indexes left out, such as `cache.levels[].tiles`. Objects come and go between snapshots;
 * places stay, so that snapshots can be compared place by place.
 */
export class RetainerPath {
  readonly children = new Map<string, RetainerPath>();
  readonly depth: number;
  /** Where the function that is here was written. */
  at: CallFrame | undefined;
  /** The first snapshot had something here. */
  old = false;
  /** The change from the first snapshot to the second, for this place alone. */
  objects = 0;
  bytes = 0;
  bytesByClass: Map<string, number> | undefined;
  /** Where the classes of the objects here are written. A minifier gives one name to many. */
  constructors: Map<string, CallFrame> | undefined;

  constructor(
    readonly kind: PathStepKind,
    readonly name: string,
    readonly parent?: RetainerPath,
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
  }

  child(kind: PathStepKind, name: string, at?: CallFrame): RetainerPath {
    if (this.depth >= MAX_DEPTH) return this;
    if (kind === 'property' || kind === 'browser') {
      const repeated = this.#ancestors(FOLD_DEPTH).find((place) => place.kind === kind && place.name === name);
      if (repeated) return repeated;
    }
    const key = kind === 'function' ? `${at && frameKey(at)}` : `${kind} ${name}`;
    const known = this.children.get(key);
    if (!known && kind === 'property' && this.children.size >= MAX_CHILDREN) return this.child('item', '');
    const place = known ?? new RetainerPath(kind, name, this);
    this.children.set(key, place);
    place.at ??= at;
    return place;
  }

  add(className: string, objects: number, bytes: number): void {
    this.objects += objects;
    this.bytes += bytes;
    this.bytesByClass ??= new Map();
    this.bytesByClass.set(className, (this.bytesByClass.get(className) ?? 0) + bytes);
  }

  /** From below the root down to this place. */
  get path(): RetainerPath[] {
    return this.#ancestors(this.depth).reverse();
  }

  /** This place and all below it, nearest first. */
  get subtree(): RetainerPath[] {
    const places: RetainerPath[] = [this];
    for (const place of places) for (const child of place.children.values()) places.push(child);
    return places;
  }

  #ancestors(count: number): RetainerPath[] {
    const places: RetainerPath[] = [];
    for (let place: RetainerPath | undefined = this; place && places.length < count; place = place.parent)
      places.push(place);
    return places;
  }
}
