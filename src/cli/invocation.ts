import type { Command } from 'commander';
import { findConfig, type LoadedConfig, loadConfig } from '../config/config.ts';
import { type CheckedOptions, check, optionsSchema } from '../config/options.ts';

/** What the user typed, before or after the command's name. */
export function typedFlags(command: Command | null): Record<string, unknown> {
  if (!command) return {};
  const typed = Object.entries(command.opts()).filter(([key]) => command.getOptionValueSource(key) === 'cli');
  return { ...typedFlags(command.parent), ...Object.fromEntries(typed) };
}

function flagOf([key = '', ...rest]: string[]): string {
  const flag = key.replace(/^(threshold|level)s$/, '$1').replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return `--${flag} ${rest.filter((part) => !/^\d+$/.test(part)).join('.')}`.trim();
}

export interface Invocation {
  config: LoadedConfig;
  flags: CheckedOptions;
  json: boolean;
  open: boolean;
}

export function readFlags(command: Command): CheckedOptions {
  const { threshold, level, ...typed } = typedFlags(command);
  const own = Object.entries(typed).filter(([key]) => key in optionsSchema.shape);
  return check(optionsSchema, { ...Object.fromEntries(own), thresholds: threshold, levels: level }, flagOf);
}

export async function readInvocation(command: Command): Promise<Invocation> {
  const { config, json, open } = typedFlags(command);
  const configFile = typeof config === 'string' || config === false ? config : undefined;
  return {
    flags: { ...readFlags(command), configFile },
    config: await loadConfig(configFile === false ? undefined : (configFile ?? findConfig())),
    json: json === true,
    open: open === true,
  };
}
