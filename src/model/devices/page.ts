import { parseDuration, parseText, refuse } from '../step-syntax.ts';
import { type Device, instant, TAP_MS } from './device.ts';

/** What a player does with the page itself, with whatever device. */
export type PageStep =
  | { kind: 'wait'; durationMs: number }
  | { kind: 'select'; at: string; option: string }
  | { kind: 'scroll'; to: string | number };

export const PAGE: Device<PageStep> = {
  wait: {
    example: 'wait 1500',
    parse: (text) => ({ kind: 'wait', durationMs: parseDuration(text) }),
    format: ({ durationMs }) => String(durationMs),
    gesture: ({ durationMs }) => ({ durationMs, events: [] }),
  },
  select: {
    example: 'select #level "Very hard"',
    parse(text) {
      const [, at = '', option = ''] =
        /^(.+?)\s+("(?:[^"\\]|\\.)*"|[^\s"]+)$/.exec(text) ??
        refuse('Give a selector, then an option: select #level "Very hard".');
      return { kind: 'select', at, option: parseText(option) };
    },
    format: ({ at, option }) => `${at} ${JSON.stringify(option)}`,
    gesture: ({ at, option }) => instant((dispatcher) => dispatcher.call('selectOption', at, option), TAP_MS),
  },
  scroll: {
    example: 'scroll #game',
    parse: (text) => ({ kind: 'scroll', to: /^\d+$/.test(text) ? Number(text) : text }),
    format: ({ to }) => String(to),
    gesture: ({ to }) =>
      instant(async (dispatcher) => {
        await dispatcher.call('scrollTo', to);
        await dispatcher.call('awaitRendering');
      }, TAP_MS),
  },
};
