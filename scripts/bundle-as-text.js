import { dirname, resolve } from 'node:path';
import { build } from 'esbuild';

/** The files that went into those strings. */
export const textInputs = {};

/**
 * `import text from './file.ts?bundle'` gives that browser script or style sheet, bundled, as a string.
 * `?readable` leaves it unminified.
 */
export const bundleAsText = {
  name: 'bundle-as-text',
  setup(outer) {
    outer.onResolve({ filter: /\?(bundle|readable)$/ }, ({ path, importer }) => ({
      path: resolve(dirname(importer), path.replace(/\?\w+$/, '')),
      pluginData: { minify: path.endsWith('?bundle') },
      namespace: 'bundle',
    }));
    outer.onLoad({ filter: /./, namespace: 'bundle' }, async ({ path, pluginData: { minify } }) => {
      const { outputFiles, metafile } = await build({
        entryPoints: [path],
        bundle: true,
        minify,
        write: false,
        metafile: true,
      });
      Object.assign(textInputs, metafile.inputs);
      return { contents: outputFiles[0].text, loader: 'text' };
    });
  },
};
