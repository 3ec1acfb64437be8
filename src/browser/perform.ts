import { AuditError } from '../model/errors.ts';
import type { Viewport } from '../model/settings.ts';
import { type Point, type Step, TAP_MS } from '../model/step.ts';
import type { Session } from './session.ts';

const SELECTOR_LIMIT_MS = 30_000;
const SELECTOR_POLL_MS = 100;
/** A pointer arrives before it presses: many menus pick their button in a frame of their own. */
const HOVER_MS = 50;

async function waitFor(session: Session, selector: string, { width, height }: Viewport): Promise<Point> {
  for (let waitedMs = 0; waitedMs <= SELECTOR_LIMIT_MS; waitedMs += SELECTOR_POLL_MS) {
    const found = (await session.call('find', selector)).find(Boolean);
    if (found === 'invalid')
      throw new AuditError('usage', `"${selector}" is not a CSS selector. Write it as in "click #play".`);
    if (found) return { x: found.x / width, y: found.y / height };
    await session.advance(SELECTOR_POLL_MS);
  }
  throw new AuditError(
    'step',
    `Nothing visible matched "${selector}" in ${SELECTOR_LIMIT_MS / 1000} s of game time. Check the selector, or click by position.`,
  );
}

export async function performStep(
  session: Session,
  step: Step,
  viewport: Viewport,
  type: (character: string) => Promise<void>,
): Promise<void> {
  switch (step.kind) {
    case 'wait':
      return session.advance(step.durationMs);
    case 'move':
      return session.pointer('move', step.at);
    case 'key':
    case 'hold':
      await session.keyDown(step.keys);
      await session.advance(step.kind === 'hold' ? step.durationMs : TAP_MS);
      return session.keyUp(step.keys);
    case 'type':
      for (const character of step.text) await type(character);
      return session.advance(TAP_MS);
    case 'click': {
      const at = typeof step.at === 'string' ? await waitFor(session, step.at, viewport) : step.at;
      if (await session.hover(at)) await session.advance(HOVER_MS);
      await session.pointer('down', at);
      await session.advance(TAP_MS);
      return session.pointer('up', at);
    }
  }
}
