import { commandOf } from '../../core/elements/commands.js';
import { isGivenByButton } from '../../input/actions/command-buttons.js';
import type { CommandInput } from '../../input/input-frame.js';

const DIALOGUE_COMMANDS = ['next', 'choose', 'skip'];

/**
 * Whether a player could have given a command, by answering a dialogue or with one of the page's buttons. Accepting
 * other commands would give a peer full control of the scene.
 */
export function isAllowedForPlayer(input: CommandInput): boolean {
  const { target, command } = input;
  const answers = DIALOGUE_COMMANDS.includes(commandOf(target, command)?.method ?? '');
  return (answers && target.localName === 'dialogue-box') || isGivenByButton(input);
}
