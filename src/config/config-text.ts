import { inspect } from 'node:util';
import type { Options } from './options.ts';

export interface Draft extends Options {
  targets?: (string | { target: string; name: string; mount: string })[];
  server?: { command: string; url: string };
}

const literal = (value: unknown): string =>
  inspect(value, { depth: null, breakLength: Infinity, compact: true, maxArrayLength: null, maxStringLength: null });

/** A hub's targets get a line each. */
const valueText = (value: unknown): string =>
  Array.isArray(value) && value.some((item) => typeof item === 'object')
    ? `[\n${value.map((item) => `    ${literal(item)},\n`).join('')}  ]`
    : literal(value);

/** The text of a config file in the language that its name says. It imports no code, so it works under npx too. */
export function configText(path: string, draft: Draft): string {
  if (path.endsWith('.json')) {
    return `${JSON.stringify({ $schema: './node_modules/loop-audit/schemas/config.schema.json', ...draft }, null, 2)}\n`;
  }
  const entries = Object.entries(draft)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `  ${key}: ${valueText(value)},\n`);
  const hints = `  // levels: { smoothness: 'off' },\n  // ignores: [{ audit: 'refresh-rate', entity: 'clouds', reason: 'Decoration.' }],\n`;
  const body = `export default {\n${entries.join('')}${hints}}`;
  return /\.m?ts$/.test(path)
    ? `import type { Config } from 'loop-audit';\n\n${body} satisfies Config;\n`
    : `/** @type {import('loop-audit').Config} */\n${body};\n`;
}
