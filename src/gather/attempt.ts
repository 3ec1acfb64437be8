import { hasCode, messageOf } from '../model/errors.ts';

/** Why the steps could not be done; undefined when they could. */
export async function attempt(steps: () => Promise<unknown>): Promise<string | undefined> {
  try {
    await steps();
    return undefined;
  } catch (error) {
    if (hasCode(error, 'step')) return messageOf(error);
    throw error;
  }
}
