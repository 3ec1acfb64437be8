import { isShown } from './doors.ts';

const SURFACES = 'canvas, iframe';
/** Anything smaller is an icon or a preview. */
const MIN_AREA_PX = 140 * 140;

function areaOf(element: Element): number {
  const { width, height } = element.getBoundingClientRect();
  return width * height;
}

const largeOnes = (selector: string): Element[] =>
  [...document.querySelectorAll(selector)].filter((element) => areaOf(element) >= MIN_AREA_PX && isShown(element));

export const countStages = (): number => largeOnes(SURFACES).length;

/** Follows the element in which the game plays, to tell an unmount from a menu that merely covers it. */
export class Stage {
  #scenery = new WeakSet<Element>();
  #element: WeakRef<Element> | undefined;

  markScenery(forget = false): void {
    this.#scenery = new WeakSet(forget ? [] : document.querySelectorAll('*'));
  }

  find(): 'canvas' | 'element' | undefined {
    const largestNew = (selector: string) =>
      largeOnes(selector)
        .filter((element) => !this.#scenery.has(element))
        .sort((a, b) => areaOf(b) - areaOf(a))[0];
    const surface = largestNew(SURFACES);
    const element = surface ?? largestNew('body *');
    if (!element) return undefined;
    this.#element = new WeakRef(element);
    return surface ? 'canvas' : 'element';
  }

  get gone(): boolean {
    return this.#element !== undefined && !this.#element.deref()?.isConnected;
  }
}
