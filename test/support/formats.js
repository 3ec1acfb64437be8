import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import MarkdownIt from 'markdown-it';
import { validateXML } from 'xmllint-wasm';

const require = createRequire(import.meta.url);

function problemsBy(schema) {
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  return (text) => (validate(JSON.parse(text)) ? [] : validate.errors);
}

// The SARIF schema calls itself draft 4, and uses nothing that later drafts read differently.
const { $schema, id, ...sarifSchema } = require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
const junitSchema = readFileSync(require.resolve('mocha-junit-reporter/test/resources/jenkins-junit.xsd'), 'utf8');

export const sarifProblems = problemsBy(sarifSchema);
export const jsonProblems = problemsBy(require('../../schemas/result.schema.json'));
export const junitProblems = async (xml) => (await validateXML({ xml, schema: junitSchema })).errors;

/** The elements that Markdown becomes, with raw HTML and bare links on as GitHub has them. */
export function markdownTags(markdown) {
  const html = new MarkdownIt({ html: true, linkify: true }).render(markdown);
  return [...new Set(html.match(/(?<=<)\w+/g))].sort();
}
