import type { AuditId } from '../model/audit-id.ts';
import { DEFAULT_SETTINGS, type Settings } from '../model/settings.ts';
import { formatSteps } from '../model/step-text.ts';

/** One word of a POSIX shell, whatever it holds. */
const shellWord = (text: string): string =>
  /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

/** Each flag's value, or for a switch whether it is given. */
const flagsOf = (settings: Settings): Record<string, string | boolean | undefined> => ({
  '--config': settings.configFile || undefined,
  '--no-config': settings.configFile === false,
  '--rates': settings.rates.join(','),
  '--start': settings.start && formatSteps(settings.start),
  '--mount': settings.mount && formatSteps(settings.mount),
  '--unmount': settings.unmount && formatSteps(settings.unmount),
  '--cycles': String(settings.cycles),
  '--play': `${settings.playMs / 1000}s`,
  '--stall': `${settings.stallMs / 1000}s`,
  '--viewport': `${settings.viewport.width}x${settings.viewport.height}`,
  '--timeout': `${settings.timeoutMs / 1000}s`,
  '--profile': settings.profile?.name,
  '--catch-up': settings.catchUp,
  '--local-only': settings.localOnly,
  '--allow-private': settings.allowPrivate,
  '--allow-writes': settings.allowWrites,
  '--no-sdk-stand-ins': !settings.sdkStandIns,
});

/** The command that runs one audit again as it was run. */
export function reproduceCommand(target: string, audit: AuditId, settings: Settings): string {
  const defaults = flagsOf(DEFAULT_SETTINGS);
  const changed = Object.entries(flagsOf(settings))
    .filter(([flag, value]) => value !== defaults[flag])
    .flatMap(([flag, value]) => (typeof value === 'string' ? [flag, value] : [flag]));
  const thresholds = Object.entries(settings.thresholds[audit] ?? {}).flatMap(([name, value]) => [
    '--threshold',
    `${audit}.${name}=${value}`,
  ]);
  const path = target.startsWith('-') ? `./${target}` : target;
  return ['loop-audit', path, '--only', audit, ...changed, ...thresholds].map(shellWord).join(' ');
}
