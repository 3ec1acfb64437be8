// Writes the schemas, and the tables between <!-- generated: name --> marks in docs/. `--check` only compares.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { z } from 'zod';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

async function loadSource() {
  const outfile = resolve(`node_modules/.cache/reference-${process.pid}.mjs`);
  const modules = ['audits/index', 'cli/program', 'config/config', 'run/output/result-schema'];
  const withoutBrowserCode = {
    name: 'without-browser-code',
    setup(bundler) {
      bundler.onResolve({ filter: /\?\w+$/ }, ({ path }) => ({ path, namespace: 'empty' }));
      bundler.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: '', loader: 'text' }));
    },
  };
  await build({
    stdin: { contents: modules.map((name) => `export * from './src/${name}.ts';`).join(''), resolveDir: '.' },
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
    plugins: [withoutBrowserCode],
  });
  return import(pathToFileURL(outfile).href).finally(() => rmSync(outfile));
}

const { AUDITS, createProgram, configSchema, outputSchema } = await loadSource();
const program = createProgram();

const code = (text) => `\`${text}\``;
const row = (cells) => `| ${cells.map((cell) => String(cell).replaceAll('|', '\\|')).join(' | ')} |`;
const table = (head, rows) => [head, head.map(() => '---'), ...rows].map(row).join('\n');
const auditLink = (id) => `[${code(id)}](audits/${id}.md)`;

function optionTable(options) {
  const rows = options.map(({ flags, description }) => {
    const [, about, fallback = ''] = /^(.*?)(?: \(default: (.*)\))?$/.exec(description.replaceAll('<', '&lt;'));
    return [code(flags), about, fallback];
  });
  return table(['Option', 'Meaning', 'Default'], rows);
}

function optionSections() {
  const headings = new Set(program.options.map(({ helpGroupHeading }) => helpGroupHeading).filter(Boolean));
  const shared = [...headings].map((heading) => [
    heading.replace(/:$/, ''),
    program.options.filter(({ helpGroupHeading }) => helpGroupHeading === heading),
  ]);
  const own = program.commands.map((command) => [
    `${code(command.name())} only`,
    command.options.filter(({ helpGroupHeading }) => !headings.has(helpGroupHeading)),
  ]);
  return [...shared, ...own]
    .filter(([, options]) => options.length > 0)
    .map(([heading, options]) => `### ${heading}\n\n${optionTable(options)}`)
    .join('\n\n');
}

function configKeys() {
  const flagOf = (key) => program.options.find((option) => option.attributeName() === key);
  const keys = Object.keys(configSchema.shape).filter(flagOf);
  return table(
    ['Key', 'Flag'],
    keys.map((key) => [code(key), code(flagOf(key).flags)]),
  );
}

const TABLES = {
  options: optionSections,
  'config-keys': configKeys,
  audits: () =>
    table(
      ['Audit', 'Question'],
      AUDITS.map(({ id, question }) => [auditLink(id), question]),
    ),
  thresholds(page) {
    const { id, thresholds } = AUDITS.find((audit) => audit.id === page);
    return table(
      ['Threshold', 'Default', 'Meaning'],
      Object.entries(thresholds).map(([name, { value, about }]) => [code(`${id}.${name}`), value, about]),
    );
  },
};

const fillTables = (path) =>
  readFileSync(path, 'utf8').replace(
    /(<!-- generated: ([\w-]+) -->)[\s\S]*?(<!-- end -->)/g,
    (_block, start, name, end) => `${start}\n${TABLES[name](basename(path, '.md'))}\n${end}`,
  );

// Read as input, the result's schema allows fields that later versions add.
const jsonSchema = (schema, title) =>
  `${JSON.stringify({ title, ...z.toJSONSchema(schema, { io: 'input', target: 'draft-7', unrepresentable: 'any' }) }, null, 2)}\n`;

const auditPages = readdirSync('docs/audits').map((name) => `docs/audits/${name}`);
const pages = ['docs/cli.md', 'docs/config.md', 'docs/audits.md', ...auditPages];

const files = {
  'schemas/result.schema.json': jsonSchema(outputSchema, 'loop-audit result'),
  'schemas/config.schema.json': jsonSchema(configSchema, 'loop-audit config file'),
  ...Object.fromEntries(pages.map((path) => [path, fillTables(path)])),
};

for (const [path, text] of Object.entries(files)) {
  if (existsSync(path) && readFileSync(path, 'utf8') === text) continue;
  if (process.argv.includes('--check')) {
    console.error(`${path} is out of date. Run "npm run docs".`);
    process.exitCode = 1;
  } else writeFileSync(path, text);
}
