import { requireDisplay } from '../browser/windows.ts';
import { type CheckedOptions, type Format, mergeOptions } from '../config/options.ts';
import { loadProfile } from '../config/profile.ts';
import { readRecording } from '../config/recording-file.ts';
import { withRecording } from '../config/recording-settings.ts';
import { AuditError } from '../model/errors.ts';
import { DEFAULT_SETTINGS, type Settings } from '../model/settings.ts';
import { type Baseline, type BaselineGame, baselineFor, readBaseline } from './baseline/baseline.ts';
import { selectAudits } from './judge/judge.ts';
import type { RecordOptions } from './record/record-options.ts';

/** Checked options, sorted by who uses them, with the files that they name read. */
export interface Plan {
  settings: Settings;
  /** What the baseline accepts for a game. */
  baselineOf(game: BaselineGame): Baseline | undefined;
  out?: string;
  formats: Format[];
  /** `sandbox` is set only when the user turned it off. */
  recordOptions: Pick<RecordOptions, 'browserPath' | 'sandbox' | 'credentials' | 'scenario' | 'window'>;
}

export const DEFAULT_FORMATS: Format[] = ['html', 'json'];

function refuseContradictions(settings: Settings, { only }: CheckedOptions): void {
  const audits = selectAudits(settings);
  if (audits.length === 0) throw new AuditError('usage', 'No audit is left to run. Check --only and --skip.');
  if (only && !settings.profile && audits.every(({ id }) => id === 'portal')) {
    throw new AuditError('usage', "--only portal needs a portal's rules. Add --profile, as in --profile crazygames.");
  }
  if (settings.rates.length < 2 && audits.some(({ id }) => id === 'refresh-rate')) {
    throw new AuditError('usage', '--rates: refresh-rate compares rates, so give at least two, such as 60,144.');
  }
}

/** `base` is what holds where the options are silent: the defaults, or a saved run's settings. */
export async function makePlan(options: CheckedOptions, base: Settings = DEFAULT_SETTINGS): Promise<Plan> {
  const { thresholds, levels, ignores } = base;
  const {
    play,
    stall,
    timeout,
    profile,
    baseline,
    out,
    format,
    browser,
    sandbox,
    headers,
    cookies,
    scenario,
    recording,
    headed,
    ...same
  } = mergeOptions({ thresholds, levels, ignores }, options);
  if (headed) requireDisplay('Leave --headed out.');
  const given = {
    ...base,
    ...same,
    playMs: play ?? base.playMs,
    stallMs: stall ?? base.stallMs,
    timeoutMs: timeout ?? base.timeoutMs,
    ...(profile && { profile: await loadProfile(profile) }),
  } as Settings;
  const settings = recording
    ? withRecording(given, { ...(await readRecording(recording)), file: recording }, options)
    : given;
  refuseContradictions(settings, options);
  const known = baseline === undefined ? [] : await readBaseline(baseline);
  return {
    settings,
    baselineOf: (game) => (baseline === undefined ? undefined : baselineFor(known, baseline, game)),
    out,
    formats: format ?? DEFAULT_FORMATS,
    recordOptions: {
      ...(browser && { browserPath: browser }),
      ...(sandbox === false && { sandbox: 'off' }),
      ...((headers ?? cookies) && { credentials: { headers, cookies } }),
      ...(scenario && { scenario }),
      ...(headed && { window: 'audit' }),
    },
  };
}
