export type CardKind = 'activator' | 'entry' | 'step' | 'wait' | 'branch' | 'join' | 'object' | 'variable' | 'missing';

/** What a card says. */
export interface CardLabel {
  readonly kind: CardKind;
  readonly title: string;
  readonly detail: string;
}

/** A box in the graph. */
export interface Card extends CardLabel {
  /** What it stands for; for a variable, its owner. */
  readonly element: Element | null;
  /** It holds other nodes, so a flow that waits in it waits at one of those. */
  readonly block?: boolean;
}

/** A line from one card to another: the way that a flow goes, a signal, or a variable that is written or read. */
export interface Wire {
  readonly kind: 'flow' | 'signal' | 'variable';
  readonly from: Card;
  readonly to: Card;
  readonly label: string;
}

export interface Model {
  readonly cards: readonly Card[];
  readonly wires: readonly Wire[];
  /** Why it is not whole, if it is not. */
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
