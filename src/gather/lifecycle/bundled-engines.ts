import { parseStack } from '../../analysis/stack.ts';
import type { CallFrame, SourceSite } from '../../model/source.ts';
import type { GatherContext } from '../gatherer.ts';
import { BUNDLE_LENGTH } from './game-code.ts';

/** Strings that survive minification. */
const SIGNATURES = {
  Phaser: /Phaser v|phaser\.io/,
  PixiJS: /pixijs\.com|__PIXI_APP_INIT__/,
  'three.js': /__THREE_DEVTOOLS__/,
};

/** Phaser's visibility handler, whose listener no destroy() removes: it goes on to take over `window.onblur`. */
const PHASER_VISIBILITY = /^[\s\S]{0,400}?window\.onblur\s*=[\s\S]{0,300}?window\.onfocus\s*=/;

/** The engine that shares a site's script, when no source map tells their code apart. */
export async function bundledEngine(
  context: GatherContext,
  frame: CallFrame,
  site?: SourceSite,
): Promise<string | undefined> {
  const isUnmapped = site?.owner === 'game' && site.line === frame.line && site.column === frame.column;
  const text = isUnmapped ? ((await context.sourceText(frame.url)) ?? '') : '';
  // A game's own file may well name its engine; only a bundle is this large.
  return text.length < BUNDLE_LENGTH ? undefined : Object.entries(SIGNATURES).find(([, mark]) => mark.test(text))?.[0];
}

/** As `context.locate`, but it knows Phaser's own leak also in a bundle without a source map. */
export async function locateLeak(context: GatherContext, stack: string | CallFrame[]): Promise<SourceSite | undefined> {
  const site = await context.locate(stack);
  const [frame] = parseStack(stack);
  if (!site || !frame || (await bundledEngine(context, frame, site)) !== 'Phaser') return site;
  const lines = ((await context.sourceText(frame.url)) ?? '').split('\n').slice(frame.line - 1, frame.line + 40);
  const following = lines.join('\n').slice(frame.column - 1);
  return PHASER_VISIBILITY.test(following) ? { ...site, owner: 'engine', engine: 'Phaser' } : site;
}
