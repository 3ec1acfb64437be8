/** Listed among a game's engines when it asked for WebGPU and did not fall back to WebGL. */
export const WEBGPU = 'WebGPU';
