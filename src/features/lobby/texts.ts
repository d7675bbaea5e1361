import { givenText } from '../menus/texts.js';

/** `{n}` is a player's number, or a count. */
const TEXTS = {
  heading: 'Play online',
  connecting: 'Connecting…',
  waiting: 'Send the link to a friend. The game starts when they are here.',
  'waiting-here': 'Open the link in another window of this browser.',
  'waiting-to-watch': 'You will watch the game when it starts.',
  'catching-up': 'Catching up with the game…',
  running: 'The game goes on for the other players.',
  failed: 'Cannot connect',
  lost: 'The connection is lost. Trying again…',
  reconnected: 'The connection is back.',
  mismatch: 'Someone has another version of this game. Reload, and ask them to as well.',
  'too-late': 'This game cannot be joined any more.',
  desync: 'The game has gone out of step. Reload to rejoin it.',
  player: 'Player {n}',
  you: 'You',
  here: 'Here',
  free: 'Free seat',
  quiet: 'Not answering',
  joining: 'Joining…',
  away: 'Left; seat held',
  spectators: '{n} watching',
  watching: 'Watching',
  playing: 'You are player {n}.',
  joined: 'Player {n} has joined.',
  left: 'Player {n} has left.',
  back: 'Player {n} is back.',
  stalled: 'Waiting for player {n}…',
  'wants-rematch': 'Player {n} wants a rematch.',
  'asked-rematch': 'Rematch: waiting for the others…',
  link: 'Link to this room',
  copy: 'Copy link',
  copied: 'Copied',
  players: 'Players',
  resume: 'Back to the game',
  rematch: 'Rematch',
  retry: 'Try again',
  leave: 'Leave',
};

/** A lobby's text by its name. */
export type TextName = keyof typeof TEXTS;

export function textOf(lobby: Element, name: TextName, n?: number): string {
  return (givenText(lobby, name) ?? TEXTS[name]).replaceAll('{n}', String(n ?? ''));
}
