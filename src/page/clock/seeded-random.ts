import { mulberry32 } from '../../model/random.ts';
import { lineage } from '../lineage.ts';
import { patchMethod } from '../patch.ts';

/** Seeds `Math.random` and `crypto`. Returns the way to seed them again. */
export function installSeededRandom(seed: number): (seed: number) => void {
  let random = mulberry32(seed + lineage.salt);
  patchMethod(Math, 'random', () => () => random());
  patchMethod(Crypto.prototype, 'getRandomValues', () => (array: ArrayBufferView) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let index = 0; index < bytes.length; index++) bytes[index] = random() * 256;
    return array;
  });
  patchMethod(
    Crypto.prototype,
    'randomUUID',
    () => () => 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () => Math.floor(random() * 16).toString(16)),
  );
  return (next) => {
    random = mulberry32(next + lineage.salt);
  };
}
