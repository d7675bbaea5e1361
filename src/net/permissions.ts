import { commandOf } from '../core/commands.js';
import type { CommandInput } from '../input/frame.js';

const DIALOGUE_COMMANDS = ['next', 'choose', 'skip'];

function targetOf(button: Element): Element | null {
  const root = button.getRootNode() as Document | ShadowRoot;
  const { commandForElement } = button as Element & { commandForElement?: Element | null };
  return commandForElement ?? root.getElementById(button.getAttribute('commandfor') ?? '');
}

/**
 * Whether a player could have given a command: by answering a dialogue, or with one of the page's buttons. Any other
 * would let a peer do as it liked with the scene.
 */
export function isPlayersToGive({ target, command, args = [] }: CommandInput): boolean {
  const method = commandOf(target, command)?.method;
  if (!method) return false;
  if (target.localName === 'dialogue-box' && DIALOGUE_COMMANDS.includes(method)) return true;
  const gives = (button: Element): boolean =>
    targetOf(button) === target && commandOf(target, button.getAttribute('command') ?? '')?.method === method;
  return !args.length && [...(target.getRootNode() as ParentNode).querySelectorAll('button[commandfor]')].some(gives);
}
