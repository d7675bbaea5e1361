import { commandOf } from '../../core/elements/commands.js';
import type { CommandInput } from '../input-frame.js';
import { isGivenByButton } from './command-buttons.js';

const DIALOGUE_COMMANDS = ['next', 'choose', 'skip'];

function canTogglePause(target: Element): boolean {
  const byKey = target.querySelector('flow-activator[while-paused] flow-do:is([action*=pause i], [action*=resume i])');
  return (
    target.localName === 'hybrid-stage' && (byKey !== null || isGivenByButton({ target, command: 'toggle-pause' }))
  );
}

/**
 * Whether a player could have given a command, by answering a dialogue or with one of the page's buttons. Accepting
 * other commands would give a peer, or the maker of a recording, full control of the scene.
 */
export function isAllowedForPlayer(input: CommandInput): boolean {
  const { target, command } = input;
  const answers = DIALOGUE_COMMANDS.includes(commandOf(target, command)?.method ?? '');
  const toggles = /^(pause|resume)$/.test(command) && canTogglePause(target);
  return (answers && target.localName === 'dialogue-box') || toggles || isGivenByButton(input);
}
