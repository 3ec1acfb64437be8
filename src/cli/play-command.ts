import { type Command, InvalidArgumentError } from 'commander';
import { messageOf } from '../model/errors.ts';
import { USUAL_RATE_HZ } from '../model/play-recording.ts';
import { parseRate } from '../model/recorded-input.ts';
import { addAuditOptions, FLAGS, type Flag } from './flags.ts';

const PLAY_FLAGS: Flag[] = [
  {
    flags: '--rate <hz>',
    about: 'The display that the game gets, on any monitor',
    fallback: String(USUAL_RATE_HZ),
    parse(text) {
      try {
        return parseRate(text);
      } catch (error) {
        throw new InvalidArgumentError(messageOf(error));
      }
    },
  },
  { flags: '--recording <file>', about: 'Where to save what you play', fallback: '<game>.recording.json' },
];

/** The person leads the way, into one game. */
const LEFT_OUT = /^--(start|recording|all-games)\b/;

export function addPlayCommand(program: Command): void {
  const command = program
    .command('play')
    .description('Play in a window at any display rate, then audit what you played')
    .argument('[target]', "A URL, a folder, an HTML file or a ZIP (default: the config file's target)")
    .action(async (target) => (await import('./play-action.ts')).playAction(target, command));
  const Playing = FLAGS.Playing.filter(({ flags }) => !LEFT_OUT.test(flags));
  addAuditOptions(command, { 'By hand': PLAY_FLAGS, ...FLAGS, Playing });
}
