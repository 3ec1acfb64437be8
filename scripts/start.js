// `npm start -- <target>`: the CLI, with a faulty example when it is given nothing.
import { fileURLToPath } from 'node:url';

if (process.argv.length === 2) {
  process.argv.push(fileURLToPath(new URL('../fixtures/platformer/per-frame.html', import.meta.url)));
} else {
  // npm runs scripts in the package's folder, but the paths given are relative to where it was called.
  process.chdir(process.env.INIT_CWD ?? '.');
}
await import('../bin/loop-audit.js');
