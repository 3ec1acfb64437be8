import { lookId } from '../tracking/looks.ts';

/** Fewer cells of one size are a menu or a row of lives. */
const MIN_CELLS = 48;

export interface Cell {
  /** From `paintOf`. */
  paint: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** All that a game changes to show another piece in a cell. An element with children is no cell, and has none. */
export function paintOf(element: Element): string {
  if (element.childElementCount > 0) return '';
  const { background, backgroundColor } = (element as HTMLElement).style ?? {};
  return `${[element.localName, ...element.classList].join('.')} ${background || backgroundColor || ''}`.trim();
}

/**
 * On a board of elements nothing moves: a snake or a falling piece is the cells that have its class or colour for now.
 * Each such paint is one entity, in the middle of its cells. The commonest is the empty board.
 */
export class Board {
  /** The paints that cells have taken or lost where they stand. */
  readonly #paints = new Set<string>();

  see(before: Cell, now: Cell): void {
    if (before.paint === now.paint || before.x !== now.x || before.y !== now.y) return;
    for (const { paint } of [before, now]) if (paint) this.#paints.add(paint);
  }

  pieces(boxes: Iterable<Cell>): (Omit<Cell, 'paint'> & { look: number })[] {
    if (this.#paints.size < 2) return [];
    const cells = [...boxes].filter(({ paint }) => this.#paints.has(paint));
    const boards = Map.groupBy(cells, ({ width, height }) => Math.round(width + height));
    return [...boards.values()]
      .filter(({ length }) => length >= MIN_CELLS)
      .flatMap((board) =>
        [...Map.groupBy(board, ({ paint }) => paint).values()].sort((a, b) => b.length - a.length).slice(1),
      )
      .map((own) => {
        const { paint, width, height } = own[0] as Cell;
        const middle = (axis: 'x' | 'y'): number => own.reduce((total, cell) => total + cell[axis], 0) / own.length;
        return { look: lookId(`${paint.slice(0, 40)} patch`), x: middle('x'), y: middle('y'), width, height };
      });
  }
}
