import { fieldBehind } from '../../analysis/identify.ts';
import { parseStack } from '../../analysis/stack.ts';
import { sampleState } from '../../browser/closures.ts';
import { WATCH_MS } from '../../model/recordings/mounts.ts';
import type { Survivor } from '../../model/recordings/remounts.ts';
import { drive } from '../../play/script.ts';
import { GameCode } from './game-code.ts';
import type { Mounter } from './mounter.ts';

const SAMPLES = 6;

/** Mounts twice, and finds the variable through which the entity of a look was kept from one mount for the next. */
export async function findSurvivor(mounter: Mounter, look: string): Promise<Survivor | undefined> {
  const { context, session, game } = mounter;
  await mounter.arrive();
  await mounter.enter();
  await drive(session, game.controls, WATCH_MS / SAMPLES);
  await sampleState(session, 'markSurvivors');
  await mounter.leave();
  await sampleState(session, 'markSurvivors');
  await mounter.enter();
  const { tracks, loops } = await session.watch(async () => {
    for (let sample = 0; sample < SAMPLES; sample++) {
      await sampleState(session);
      await drive(session, game.controls, WATCH_MS / SAMPLES);
    }
  });
  const fields = (await session.call('takeState')).flat().filter(({ survivor }) => survivor);
  const own = tracks.filter((track) => track.look === look);
  const path = fieldBehind(own, fields, tracks)?.survivor;
  const [variable] = path?.split(/[.[]/) ?? [];
  if (!path || !variable) return undefined;

  const scripts = session.traffic.requests.filter(({ type }) => type === 'Script' || type === 'Document');
  const code = new GameCode(context);
  for (const url of new Set([...parseStack(loops[0]?.stack ?? ''), ...scripts].map((each) => each.url))) {
    const [declared] = (await code.usesWith(url, variable))?.declarationsOf(variable) ?? [];
    const source = declared && (await context.locate([{ url, ...declared }]));
    if (source?.owner === 'game') return { path, source };
  }
  return { path };
}
