import { audit, blamedLine, fixture } from './cli.js';

/** Runs one audit on a page of fixtures/timing, or of another folder. `line` is the text that its first finding blames. */
export async function judged(id, page, ...args) {
  const path = page.includes('/') ? page : `timing/${page}`;
  const { code, audits } = await audit(fixture(`${path}.html`), '--only', id, '--start', 'wait 100', ...args);
  const [finding] = audits[id].findings;
  return { code, ...audits[id], kind: finding?.kind, line: finding && blamedLine(finding) };
}
