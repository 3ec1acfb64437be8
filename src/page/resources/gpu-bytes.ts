type Gl = WebGL2RenderingContext;

/** Storage that one call gave to part of an object: a buffer's whole, or one level of one face of a texture. */
export interface Storage {
  owner: object | null;
  part: string;
  bytes: number;
}

/** Textures are counted as RGBA with a byte a channel, the format of nearly all that games upload. */
const TEXEL_BYTES = 4;

function bound(gl: Gl, target: number): object | null {
  const isFace = target >= gl.TEXTURE_CUBE_MAP_POSITIVE_X && target <= gl.TEXTURE_CUBE_MAP_NEGATIVE_Z;
  const binding = {
    [gl.ARRAY_BUFFER]: gl.ARRAY_BUFFER_BINDING,
    [gl.ELEMENT_ARRAY_BUFFER]: gl.ELEMENT_ARRAY_BUFFER_BINDING,
    [gl.UNIFORM_BUFFER]: gl.UNIFORM_BUFFER_BINDING,
    [gl.RENDERBUFFER]: gl.RENDERBUFFER_BINDING,
    [gl.TEXTURE_2D]: gl.TEXTURE_BINDING_2D,
    [gl.TEXTURE_3D]: gl.TEXTURE_BINDING_3D,
    [gl.TEXTURE_2D_ARRAY]: gl.TEXTURE_BINDING_2D_ARRAY,
    [gl.TEXTURE_CUBE_MAP]: gl.TEXTURE_BINDING_CUBE_MAP,
  }[isFace ? gl.TEXTURE_CUBE_MAP : target];
  return binding ? gl.getParameter(binding) : null;
}

// biome-ignore lint/suspicious/noExplicitAny: WebGL's overloads put numbers, views and images in the same places
type Arguments = any[];

const texels = (...sides: number[]): number => sides.reduce((product, side) => product * side, TEXEL_BYTES);
const sizeOf = (data: number | ArrayBufferView | null): number =>
  typeof data === 'number' ? data : (data?.byteLength ?? 0);

/** For each call that allocates: its bytes, and whether its second argument is a mipmap level. */
const ALLOCATORS: Record<string, { bytes(args: Arguments): number; levelled?: boolean }> = {
  bufferData: { bytes: (args) => sizeOf(args[1]) },
  texImage2D: {
    bytes: (args) => (args.length === 6 ? texels(args[5].width, args[5].height) : texels(args[3], args[4])),
    levelled: true,
  },
  texImage3D: { bytes: (args) => texels(args[3], args[4], args[5]), levelled: true },
  compressedTexImage2D: { bytes: (args) => sizeOf(args[6]), levelled: true },
  texStorage2D: { bytes: (args) => texels(args[3], args[4]) },
  texStorage3D: { bytes: (args) => texels(args[3], args[4], args[5]) },
  renderbufferStorage: { bytes: (args) => texels(args[2], args[3]) },
  renderbufferStorageMultisample: { bytes: (args) => texels(args[3], args[4], Math.max(args[1], 1)) },
};

export const ALLOCATOR_NAMES = Object.keys(ALLOCATORS);

export function storageOf(gl: Gl, method: string, args: Arguments): Storage {
  const allocator = ALLOCATORS[method];
  return {
    owner: bound(gl, args[0]),
    part: allocator?.levelled ? `${args[0]} ${args[1]}` : '',
    bytes: allocator?.bytes(args) || 0,
  };
}
