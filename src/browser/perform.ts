import type { Gesture, Places } from '../model/devices/device.ts';
import { isSteeringKey } from '../model/devices/keyboard.ts';
import { AuditError } from '../model/errors.ts';
import type { Place, Point } from '../model/place.ts';
import { type Step, verbOf } from '../model/step.ts';
import type { Session } from './session.ts';

const SELECTOR_LIMIT_MS = 30_000;
const SELECTOR_POLL_MS = 100;
const NOWHERE: Point = { x: 0, y: 0 };

async function waitFor(session: Session, selector: string): Promise<Point> {
  const { width, height } = session.viewport;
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

async function placesOf(session: Session, step: Step): Promise<Places> {
  const pointOf = async (place: Place | number | undefined): Promise<Point> =>
    typeof place === 'string' ? waitFor(session, place) : typeof place === 'object' ? place : NOWHERE;
  const at = await pointOf('at' in step ? step.at : undefined);
  const to = await pointOf('to' in step ? step.to : undefined);
  const { pointerAt } = session.dispatcher;
  return { at, to, isHovered: pointerAt?.x === at.x && pointerAt.y === at.y };
}

/** A gesture that `isQueued` is played with one call to the page. */
async function performGesture(
  session: Session,
  { events, durationMs }: Gesture,
  isQueued: boolean,
): Promise<unknown[]> {
  const answers = [];
  let doneMs = 0;
  for (const event of [...events, undefined]) {
    const atMs = event?.atMs ?? durationMs;
    if (isQueued) session.queueWait(atMs - doneMs);
    else if (atMs > doneMs) await session.advance(atMs - doneMs);
    doneMs = atMs;
    answers.push(await event?.send(session.dispatcher));
  }
  await session.playQueue();
  return answers.flat();
}

/** Waits for the elements that a step names, and does it. */
export async function performStep(session: Session, step: Step): Promise<void> {
  // Any other key may be the one with which a person allows sound or a full screen, so the browser must press it.
  const onlySteers = step.kind === 'hold' && step.keys.every(isSteeringKey);
  const answers = await performGesture(session, verbOf(step).gesture(step, await placesOf(session, step)), onlySteers);
  if (step.kind === 'select' && !answers.includes(true)) {
    throw new AuditError('step', `"${step.at}" has no option "${step.option}". Give an option's text or value.`);
  }
}
