import type { Gl, GlState } from './state.ts';
import { RECTANGLE, uniformsOf } from './uniforms.ts';

const FLOAT_MAT4 = 0x8b5c;
const NOT_PLACEMENT = /normal|(?<!ver)tex|uv|map|inv|shadow|light|bone|bind|colou?r|prev|filter|WorldTo/i;
const NOT_OFFSET = /cam|eye|light|tex|uv|mouse|view/i;

/** How a shader places its vertices, as far as names tell. Shaders are not parsed. */
export interface Layout {
  position: number;
  /** Attribute locations that may hold an instance's place, the likeliest first. */
  instances: number[];
  /** The live values of its matrices, outermost first. */
  matrices: number[][];
  /** Places, or places and sizes. */
  offsets: number[][];
  /** It is told the size of the screen, so it may be given pixels. */
  hasViewport: boolean;
  /** How many points it has placed with no matrix, and how many of those lay far outside clip space. */
  points: number;
  farPoints: number;
  /** How many uniforms had values when this was worked out. */
  known: number;
}

const layouts = new WeakMap<WebGLProgram, Layout>();

/** A matrix whose name says nothing goes between the view and the model. */
const UNNAMED = 1.5;

/** The spaces that a matrix leads through, from 0 (projection) to 2 (model). */
function spanOf(name: string): number[] {
  if (/mvp|wvp/i.test(name)) return [0, 1, 2];
  const span = [
    /proj|pmat|mat_?p$|persp|ortho|vp/i,
    /view|cam|mv|vp|matrixv\b/i,
    /model|world|trans|mv|local/i,
  ].flatMap((pattern, space) => (pattern.test(name) ? [space] : []));
  return span.length > 0 ? span : [UNNAMED];
}

function chainOf(named: [string, number[]][]): number[][] {
  const matrices = named
    .filter(([name, values]) => values.length > 4 && !NOT_PLACEMENT.test(name))
    .map(([name, values]) => ({ span: spanOf(name), values }));
  // A shader may be given both a product and its factors.
  const isFactor = (span: number[]): boolean =>
    matrices.some((other) => other.span.length > span.length && span.every((space) => other.span.includes(space)));
  // Beside a whole chain, a matrix whose name says nothing is for something else.
  const isWhole = [0, 1, 2].every((space) => matrices.some(({ span }) => span.includes(space)));
  return matrices
    .filter(({ span }) => !isFactor(span) && !(isWhole && span[0] === UNNAMED))
    .sort((a, b) => (a.span[0] as number) - (b.span[0] as number))
    .map(({ values }) => values);
}

function attributesOf(gl: Gl, program: WebGLProgram): Pick<Layout, 'position' | 'instances'> {
  const attributes = Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_ATTRIBUTES) ?? 0 }, (_, index) => {
    const { name = '', type = 0 } = gl.getActiveAttrib(program, index) ?? {};
    const rank = /colou?r|(?<!ver)tex|uv|norm|tint/i.test(name)
      ? 3
      : /pos|offset|trans|matrix/i.test(name)
        ? 0
        : /vert|^p$/i.test(name)
          ? 1
          : 2;
    // The last column of a 2D matrix that comes as three attributes is a translation.
    const isColumn = /(mat|trans)\w*(col|column)_?3$/i.test(name);
    return {
      rank: isColumn ? -1 : rank,
      isColumn,
      isMatrix: type === FLOAT_MAT4,
      location: gl.getAttribLocation(program, name),
    };
  }).sort((a, b) => a.rank - b.rank || a.location - b.location);
  return {
    position: attributes.find(({ isMatrix, isColumn }) => !isMatrix && !isColumn)?.location ?? 0,
    instances: attributes.map(({ isMatrix, location }) => (isMatrix ? location + 3 : location)),
  };
}

export function layoutOf(gl: Gl, program: WebGLProgram, state: GlState): Layout {
  const old = layouts.get(program);
  const named = uniformsOf(gl, program, state);
  let known = 0;
  for (const values of named.values()) if (values.length > 0) known++;
  if (old?.known === known) return old;
  const all = [...named];
  const matrices = chainOf(all);
  const layout = {
    ...(old ?? attributesOf(gl, program)),
    matrices,
    offsets: all
      .filter(
        ([name, values]) =>
          (values.length === 2 && /trans|offset|pos|cent/i.test(name) && !NOT_OFFSET.test(name)) ||
          RECTANGLE.test(name),
      )
      .map(([, values]) => values),
    hasViewport: all.some(([name, values]) => values.length === 2 && /proj|resolution|viewport/i.test(name)),
    points: 0,
    farPoints: 0,
    known,
  };
  layouts.set(program, layout);
  return layout;
}

type Matrix = Float64Array & Record<0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12 | 13 | 14 | 15, number>;

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
/** Where the numbers of a 2D matrix of three by three lie in one of four by four. */
const FROM_3X3 = [0, 1, -1, -1, 3, 4, -1, -1, -1, -1, -1, -1, 6, 7, -1, -1];
const product = new Float64Array(16) as Matrix;
const factor = new Float64Array(16);

/** The layout's matrices and offsets as one matrix, by columns. It holds until the next call. */
export function combine({ matrices, offsets }: Layout): Matrix {
  product.set(IDENTITY);
  for (const matrix of matrices) {
    for (let at = 0; at < 16; at++) {
      const from = matrix.length === 9 ? (FROM_3X3[at] as number) : at;
      factor[at] = (from < 0 ? IDENTITY[at] : matrix[from]) as number;
    }
    for (let row = 0; row < 4; row++) {
      const a = product[row] as number;
      const b = product[row + 4] as number;
      const c = product[row + 8] as number;
      const d = product[row + 12] as number;
      for (let at = 0; at < 16; at += 4) {
        product[at + row] =
          a * (factor[at] as number) +
          b * (factor[at + 1] as number) +
          c * (factor[at + 2] as number) +
          d * (factor[at + 3] as number);
      }
    }
  }
  for (const [x = 0, y = 0, width = 1, height = 1] of offsets) {
    for (let row = 0; row < 4; row++) {
      product[12 + row] =
        (product[12 + row] as number) + (product[row] as number) * x + (product[4 + row] as number) * y;
      product[row] = (product[row] as number) * Math.abs(width);
      product[4 + row] = (product[4 + row] as number) * Math.abs(height);
    }
  }
  return product;
}
