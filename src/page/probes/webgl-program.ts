import { type Gl, uniforms } from './webgl-state.ts';

const FLOAT_MAT4 = 0x8b5c;
const NOT_PLACEMENT = /normal|(?<!ver)tex|uv|map|inv|shadow|light|bone|bind|colou?r|prev|filter/i;
const NOT_OFFSET = /cam|eye|light|tex|uv|mouse|view/i;

/** How a shader places its vertices, as far as names tell. Shaders are not parsed. */
export interface Layout {
  position: number;
  /** Attribute locations that may hold an instance's place, the likeliest first. */
  instances: number[];
  /** The live values of its matrices, outermost first. */
  matrices: number[][];
  offsets: number[][];
  /** Its output is in clip space, not in pixels. Decided by the first vertex where there is no matrix. */
  clips?: boolean;
  /** How many uniforms had values when this was worked out. */
  known: number;
}

const layouts = new WeakMap<WebGLProgram, Layout>();

/** The spaces that a matrix leads through, from 0 (projection) to 2 (model). */
function spanOf(name: string): number[] {
  if (/mvp|wvp/i.test(name)) return [0, 1, 2];
  const span = [/proj|pmat|mat_?p$|persp|ortho|vp/i, /view|cam|mv|vp/i, /model|world|trans|mv|local/i].flatMap(
    (pattern, space) => (pattern.test(name) ? [space] : []),
  );
  return span.length > 0 ? span : [1.5];
}

function chainOf(named: [string, number[]][]): number[][] {
  const matrices = named
    .filter(([name, values]) => values.length > 4 && !NOT_PLACEMENT.test(name))
    .map(([name, values]) => ({ span: spanOf(name), values }));
  // A shader may be given both a product and its factors.
  const isFactor = (span: number[]): boolean =>
    matrices.some((other) => other.span.length > span.length && span.every((space) => other.span.includes(space)));
  return matrices
    .filter(({ span }) => !isFactor(span))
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
    return { rank, isMatrix: type === FLOAT_MAT4, location: gl.getAttribLocation(program, name) };
  }).sort((a, b) => a.rank - b.rank || a.location - b.location);
  return {
    position: attributes.find(({ isMatrix }) => !isMatrix)?.location ?? 0,
    instances: attributes.map(({ isMatrix, location }) => (isMatrix ? location + 3 : location)),
  };
}

export function layoutOf(gl: Gl, program: WebGLProgram): Layout {
  const old = layouts.get(program);
  const named = uniforms.get(program);
  let known = 0;
  for (const values of named?.values() ?? []) if (values.length > 0) known++;
  if (old?.known === known) return old;
  const all = [...(named ?? [])];
  const matrices = chainOf(all);
  const layout = {
    ...(old ?? attributesOf(gl, program)),
    matrices,
    offsets: all
      .filter(([name, values]) => values.length === 2 && /trans|offset|pos|cent/i.test(name) && !NOT_OFFSET.test(name))
      .map(([, values]) => values),
    clips: matrices.length > 0 ? true : undefined,
    known,
  };
  layouts.set(program, layout);
  return layout;
}

/** Moves a point, given as x, y, z and w, through the layout's offsets and matrices. */
export function transform(point: Float64Array, { offsets, matrices }: Layout): void {
  let [x, y, z, w] = point as unknown as [number, number, number, number];
  for (const offset of offsets) [x, y] = [x + (offset[0] as number), y + (offset[1] as number)];
  for (let index = matrices.length - 1; index >= 0; index--) {
    const m = matrices[index] as number[] &
      Record<0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12 | 13 | 14 | 15, number>;
    const [px, py, pz, pw] = [x, y, z, w];
    if (m.length === 9) {
      x = m[0] * px + m[3] * py + m[6];
      y = m[1] * px + m[4] * py + m[7];
    } else {
      x = m[0] * px + m[4] * py + m[8] * pz + m[12] * pw;
      y = m[1] * px + m[5] * py + m[9] * pz + m[13] * pw;
      z = m[2] * px + m[6] * py + m[10] * pz + m[14] * pw;
      w = m[3] * px + m[7] * py + m[11] * pz + m[15] * pw;
    }
  }
  point[0] = x;
  point[1] = y;
  point[2] = z;
  point[3] = w;
}
