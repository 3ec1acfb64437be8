import { dirname, resolve } from 'node:path';
import { build } from 'esbuild';

const AS_TEXT = /\?(bundle|readable)$/;
const VIRTUAL = '\0text:';

/** The files that went into those strings. */
export const textInputs = {};

async function textOf(request) {
  const { outputFiles, metafile } = await build({
    entryPoints: [request.replace(AS_TEXT, '')],
    bundle: true,
    minify: request.endsWith('?bundle'),
    write: false,
    metafile: true,
  });
  Object.assign(textInputs, metafile.inputs);
  return outputFiles[0].text;
}

/**
 * `import text from './file.ts?bundle'` gives that browser script or style sheet, bundled, as a string.
 * `?readable` leaves it unminified.
 */
export const bundleAsText = {
  name: 'bundle-as-text',
  setup(outer) {
    outer.onResolve({ filter: AS_TEXT }, ({ path, importer }) => ({
      path: resolve(dirname(importer), path),
      namespace: 'bundle',
    }));
    outer.onLoad({ filter: /./, namespace: 'bundle' }, async ({ path }) => ({
      contents: await textOf(path),
      loader: 'text',
    }));
  },
};

/** The same for tests that import the source. The id hides the file's extension from Vite's own plugins. */
export const bundleAsTextInTests = {
  name: 'bundle-as-text',
  enforce: 'pre',
  resolveId: (path, importer) =>
    AS_TEXT.test(path) ? VIRTUAL + Buffer.from(resolve(dirname(importer), path)).toString('hex') : undefined,
  async load(id) {
    if (!id.startsWith(VIRTUAL)) return undefined;
    return `export default ${JSON.stringify(await textOf(Buffer.from(id.slice(VIRTUAL.length), 'hex').toString()))};`;
  },
};
