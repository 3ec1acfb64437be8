import type { ViewKind } from '../../model/calls/resources.ts';

const SURFACES = 'canvas, iframe';
/** Anything smaller is an icon or a preview. */
const MIN_AREA_PX = 140 * 140;

function areaOf(element: Element): number {
  const { width, height } = element.getBoundingClientRect();
  return width * height;
}

const isVisible = (element: Element): boolean =>
  element.checkVisibility({ visibilityProperty: true, opacityProperty: true });

const isOnShow = (element: Element): boolean => areaOf(element) > 0 && isVisible(element);

const largeOnes = (selector: string): Element[] =>
  [...document.querySelectorAll(selector)].filter((element) => areaOf(element) >= MIN_AREA_PX && isVisible(element));

export const countSurfaces = (): number => largeOnes(SURFACES).length;

/** Follows the elements in which the game plays, to tell an unmount from a menu that merely covers them. */
export class GameView {
  /** Absent where the page was never seen without the game. */
  #outside: WeakSet<Element> | undefined;
  #hadSurface = false;
  #present = new WeakSet<Element>();
  #elements: WeakRef<Element>[] = [];

  markOutside(forget = false): void {
    const all = forget ? [] : [...document.querySelectorAll('*')];
    // An empty container has no area, and is the page's all the same.
    const shown = all.filter((element) => (element.matches(SURFACES) ? isOnShow(element) : isVisible(element)));
    this.#outside = forget ? undefined : new WeakSet(shown);
    this.#present = new WeakSet(all);
    this.#hadSurface = countSurfaces() > 0;
    this.#elements = [];
  }

  find(): ViewKind | undefined {
    const newOnes = (selector: string) => largeOnes(selector).filter((element) => !this.#outside?.has(element));
    const surfaces = newOnes(SURFACES);
    if (surfaces.length > 0) return this.#follow(surfaces, 'canvas');
    // A dialog that has opened since is not the game.
    if (this.state === 'shown') return 'element';
    // A panel that is merely revealed beside a canvas is a part of that canvas's game.
    const isPanel = (element: Element) => this.#hadSurface && this.#present.has(element) && countSurfaces() > 0;
    const elements = newOnes('body *').filter((element) => !isPanel(element));
    const followed = this.#outside ? elements.sort((a, b) => areaOf(b) - areaOf(a)).slice(0, 1) : elements;
    return followed.length > 0 ? this.#follow(followed, 'element') : undefined;
  }

  get state(): 'shown' | 'hidden' | 'removed' {
    const elements = this.#elements.map((element) => element.deref());
    if (elements.length === 0 || elements.some((element) => !element?.isConnected)) return 'removed';
    return elements.every((element) => element && isOnShow(element)) ? 'shown' : 'hidden';
  }

  #follow(elements: Element[], kind: ViewKind): ViewKind {
    this.#elements = elements.map((element) => new WeakRef(element));
    return kind;
  }
}
