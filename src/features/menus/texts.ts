const TEXTS = {
  heading: 'Paused',
  menu: 'Menu',
  session: 'The game goes on for the other players.',
  resume: 'Resume',
  restart: 'Restart',
  controls: 'Controls',
  volume: 'Volume',
  quality: 'Quality',
  low: 'Low',
  auto: 'Auto',
  high: 'High',
  fullscreen: 'Full screen',
  keyboard: 'Keyboard',
  gamepad: 'Gamepad',
  player: 'Player',
  up: 'up',
  down: 'down',
  left: 'left',
  right: 'right',
  none: 'None',
  'press-key': 'Press a key. Escape cancels.',
  'press-key-or-mouse': 'Press a key, or click or scroll here. Escape cancels.',
  'press-button': 'Press a button. Start cancels.',
  'push-stick': 'Push a stick. Start cancels.',
  conflict: 'One control does all of these:',
  reset: 'Reset',
  back: 'Back',
};

/** A menu's text by its name. */
export type TextName = keyof typeof TEXTS;

/** The text of the child with this `slot`, by which a page translates. */
export function givenText(parent: Element | null | undefined, slot: string): string | undefined {
  return [...(parent?.children ?? [])].find((child) => child.slot === slot)?.textContent?.trim() || undefined;
}

export function textOf(menu: Element, name: TextName): string {
  return givenText(menu, name) ?? TEXTS[name];
}

/** A name from markup as a label: "double-jump" becomes "Double jump". */
export function labelFrom(name: string): string {
  const spaced = name.replace(/[-_]+|(?<=\p{Ll})(?=\p{Lu})/gu, ' ').toLowerCase();
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}
