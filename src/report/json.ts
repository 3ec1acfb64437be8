import type { Result } from '../model/result.ts';

/** A result for programs. Its pictures would make it megabytes long; they stay in the HTML report and the saved run. */
export const withoutPictures = ({ thumbnail, screenshots, ...result }: Result): Result => ({
  ...result,
  ...(result.screens && { screens: result.screens.map(({ picture, ...screen }) => screen) }),
  audits: result.audits.map((audit) => ({
    ...audit,
    exhibits: audit.exhibits.filter(({ type }) => type !== 'picture' && type !== 'replay'),
  })),
});
