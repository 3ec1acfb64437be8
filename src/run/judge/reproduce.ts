import { basename, isAbsolute } from 'node:path';
import type { AuditId } from '../../model/audit-id.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../model/settings.ts';
import { shellWord } from '../../model/shell-word.ts';
import { formatSteps } from '../../model/step-text.ts';

/** Each flag's value, or for a switch whether it is given. */
const flagsOf = (settings: Settings): Record<string, string | boolean | undefined> => ({
  '--config': settings.configFile || undefined,
  '--no-config': settings.configFile === false,
  '--rates': settings.rates.join(','),
  '--recording': settings.recording?.file,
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
  '--strict': settings.strict,
  '--local-only': settings.localOnly,
  '--allow-private': settings.allowPrivate,
  '--allow-writes': settings.allowWrites,
  '--no-sdk-stand-ins': !settings.sdkStandIns,
});

/** The options that run these audits again as they were run, and judge them as they were judged. */
function optionsFor(audits: AuditId[], settings: Settings): string {
  const defaults = flagsOf(DEFAULT_SETTINGS);
  const changed = Object.entries(flagsOf(settings))
    .filter(([flag, value]) => value !== defaults[flag])
    .flatMap(([flag, value]) => (typeof value === 'string' ? [flag, value] : [flag]));
  // A portal's rules are judged by other audits' thresholds.
  const thresholds = Object.entries(settings.thresholds)
    .filter(([id]) => audits.some((audit) => audit === id || audit === 'portal'))
    .flatMap(([id, values]) =>
      Object.entries(values).flatMap(([name, value]) => ['--threshold', `${id}.${name}=${value}`]),
    );
  const levels = audits.flatMap((id) => (settings.levels[id] ? ['--level', `${id}=${settings.levels[id]}`] : []));
  const only = audits.length > 0 ? ['--only', audits.join(',')] : [];
  return [...only, ...changed, ...thresholds, ...levels].map((word) => shellWord(word)).join(' ');
}

/** The command that audits a game with these settings. */
export function commandWith(target: string, settings: Settings, audits = settings.only): string {
  const path = /^-|^(batch|worker|report|init|play)$/.test(target) ? `./${target}` : target;
  return `loop-audit ${shellWord(path)} ${optionsFor(audits, settings)}`.trimEnd();
}

/** The command that runs one audit again. */
export const reproduceCommand = (target: string, audit: AuditId, settings: Settings): string =>
  commandWith(target, settings, [audit]);

const nearby = (path: string): string => (isAbsolute(path) || path.startsWith('..') ? `./${basename(path)}` : path);

/** The command for a game's developer, who has none of this machine's folders. */
export function developerCommand(audits: AuditId[], { configFile, profile, recording, ...settings }: Settings): string {
  const portable = {
    profile: profile && { ...profile, name: nearby(profile.name) },
    recording: recording && { ...recording, file: nearby(recording.file) },
  };
  return `loop-audit <its folder or URL> ${optionsFor(audits, { ...settings, ...portable })}`;
}
