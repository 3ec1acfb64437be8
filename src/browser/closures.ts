import { RUNTIME } from './runtime.ts';
import type { Session } from './session.ts';

const objectGroup = 'loop-audit-closures';

/** Samples the game's numbers. Closures' variables come as copies, so they are fetched anew each time. */
export async function sampleState(
  session: Session,
  call: 'sampleState' | 'markSurvivors' = 'sampleState',
): Promise<void> {
  const { cdp } = session;
  const inspect = (objectId = '') => cdp.send('Runtime.getProperties', { objectId, ownProperties: true });

  async function rootsOf(functionId: string | undefined): Promise<{ objectId?: string }[]> {
    const { internalProperties = [] } = await inspect(functionId);
    const idOf = (name: string): string | undefined =>
      internalProperties.find((each) => each.name === name)?.value?.objectId;
    const own = [idOf('[[Scopes]]'), idOf('[[BoundThis]]')].flatMap((objectId) => (objectId ? [{ objectId }] : []));
    const bound = idOf('[[TargetFunction]]');
    return bound ? [...own, ...(await rootsOf(bound))] : own;
  }

  const { result: list } = await cdp.send('Runtime.evaluate', { expression: `${RUNTIME}.closures()`, objectGroup });
  const functions = (await inspect(list.objectId)).result.filter(({ value }) => value?.type === 'function');
  await cdp.send('Runtime.callFunctionOn', {
    objectId: list.objectId,
    functionDeclaration: `(...roots) => ${RUNTIME}.addRoots(...roots)`,
    arguments: (await Promise.all(functions.map(({ value }) => rootsOf(value?.objectId)))).flat(),
  });
  await Promise.all([session.call(call), cdp.send('Runtime.releaseObjectGroup', { objectGroup })]);
}
