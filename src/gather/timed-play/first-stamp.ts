import { changesBetween } from '../../analysis/path.ts';
import { FIRST_READING_MS, FIRST_STAMPS_MS, type PageError, type PageOptions } from '../../model/page-api.ts';
import type { StampFault } from '../../model/recordings/timed-play.ts';
import type { GatherContext } from '../gatherer.ts';
import { errorsOf } from '../observe.ts';

const OPENING_MS = 600;

interface Opening {
  errors: PageError[];
  moves: boolean;
}

function openWith(context: GatherContext, firstStamp: PageOptions['firstStamp']): Promise<Opening> {
  return context.open({ firstStamp }, async (session) => {
    await session.advance(OPENING_MS / 2);
    const { tracks } = await session.watch(() => session.advance(OPENING_MS / 2));
    return { errors: await errorsOf(session), moves: tracks.some((track) => changesBetween(track, 0, Infinity) > 1) };
  });
}

/** A frame lost at the start harms no one. An exception or a world that never moves does. */
export async function checkFirstStamps(context: GatherContext): Promise<StampFault[]> {
  const isWell = ({ errors, moves }: Opening): boolean => errors.length === 0 && moves;
  // A stamp of 0 is also earlier than every reading, so one load clears most games.
  const zero = await openWith(context, 'zero');
  if (isWell(zero)) return [];
  const late = await openWith(context, 'late');
  const newError = ({ errors }: Opening): PageError | undefined =>
    errors.find(({ message }) => !late.errors.some((usual) => usual.message === message));
  const isHarmed = (opening: Opening): boolean => !!newError(opening) || (late.moves && !opening.moves);
  if (!isHarmed(zero)) return [];
  const early = await openWith(context, 'early');
  const [stamp, opening] = isHarmed(early) ? (['early', early] as const) : (['zero', zero] as const);
  const error = newError(opening);
  return [
    {
      stamp,
      stampMs: FIRST_STAMPS_MS[stamp],
      readingMs: FIRST_READING_MS,
      error: error?.message,
      source: error && (await context.locate(error.stack)),
    },
  ];
}
