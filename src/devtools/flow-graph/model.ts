export type CardKind = 'activator' | 'entry' | 'step' | 'wait' | 'branch' | 'join' | 'object' | 'variable' | 'missing';

/** A card's kind and text. */
export interface CardLabel {
  readonly kind: CardKind;
  readonly title: string;
  readonly detail: string;
}

/** A box in the graph. */
export interface Card extends CardLabel {
  /** The element that the card represents. For a variable, this is its owner. */
  readonly element: Element | null;
  /** Whether the node has child nodes. A flow then waits at one of the children. */
  readonly block?: boolean;
}

/** An edge between two cards: control flow, a signal, or a read or write of a variable. */
export interface Wire {
  readonly kind: 'flow' | 'signal' | 'variable';
  readonly from: Card;
  readonly to: Card;
  readonly label: string;
}

export interface Model {
  readonly cards: readonly Card[];
  readonly wires: readonly Wire[];
  /** A message for the user if the graph is empty or truncated. */
  readonly note: string;
}

export function sameModel(a: Model, b: Model): boolean {
  const sameCard = (x: Card, y: Card): boolean =>
    x.element === y.element && x.kind === y.kind && x.title === y.title && x.detail === y.detail;
  const sameWire = (x: Wire, y: Wire): boolean =>
    x.label === y.label && sameCard(x.from, y.from) && sameCard(x.to, y.to);
  return (
    a.note === b.note &&
    a.cards.length === b.cards.length &&
    a.wires.length === b.wires.length &&
    a.cards.every((card, i) => sameCard(card, b.cards[i])) &&
    a.wires.every((wire, i) => sameWire(wire, b.wires[i]))
  );
}
