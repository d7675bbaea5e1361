import { html, nothing, type TemplateResult } from 'lit';
import type { GraphBackend } from '../backend/graph-backend.js';
import type { Box } from './layout.js';
import type { Card } from './model.js';

/** Game seconds for which a card glows after its node has run. Most nodes take no time, so they would never light up. */
const GLOW_SECONDS = 0.7;

export type DropSide = 'before' | 'inside' | 'after';

/** What the editor marks on the cards. */
export interface EditorMarks {
  /** The element that each selectable card edits. */
  readonly nodes: ReadonlyMap<Card, Element>;
  readonly selection: Element | null;
  readonly breakpoints: ReadonlySet<Element>;
  readonly pausedAt: Element | null;
  readonly drop: { readonly target: Element; readonly side: DropSide } | null;
}

/** Everything about a card that can change while the script's structure stays the same. */
export interface CardState {
  /** `running` if a flow waits at the node, and `within` if one waits at a node inside it. */
  readonly activity: 'running' | 'within' | 'ran' | 'idle' | '';
  /** Whether a `<flow-on>` lets signals in. Undefined for other cards. */
  readonly open: boolean | undefined;
  /** A variable's value. */
  readonly value: string | undefined;
  readonly problem: string | undefined;
  /** Undefined for a card that cannot be selected. */
  readonly selected: boolean | undefined;
  readonly breakpoint: boolean;
  readonly paused: boolean;
  readonly drop: DropSide | undefined;
}

interface NodeElement extends Element {
  readonly open?: boolean;
  readonly spent?: boolean;
}

function isIdle(backend: GraphBackend, node: NodeElement): boolean {
  const stopped = backend.isNode(node) && node.closest('flow-script')?.running === false;
  return stopped || !backend.isActive(node) || node.spent === true;
}

function activityOf(backend: GraphBackend, card: Card, node: NodeElement): CardState['activity'] {
  if (backend.isWaitingAt(node)) return card.block ? 'within' : 'running';
  const ranAt = backend.ranAt(node);
  if (ranAt >= 0 && backend.tick - ranAt < GLOW_SECONDS * backend.rate) return 'ran';
  return isIdle(backend, node) ? 'idle' : '';
}

/** @param problems - The message for each element that has an unresolved problem. */
export function readCardState(
  backend: GraphBackend,
  card: Card,
  problems: ReadonlyMap<Element, string>,
  marks: EditorMarks | undefined,
): CardState {
  const { kind, element, title } = card;
  const node: NodeElement | null = kind === 'variable' ? null : element;
  const edited = marks?.nodes.get(card);
  return {
    activity: node ? activityOf(backend, card, node) : '',
    open: node?.localName === 'flow-on' ? node.open === true && !isIdle(backend, node) : undefined,
    value: element && !node ? (backend.variableText(element, title) ?? 'not set') : undefined,
    problem: node ? problems.get(node) : undefined,
    selected: edited && edited === marks?.selection,
    breakpoint: edited !== undefined && marks?.breakpoints.has(edited) === true,
    paused: edited !== undefined && edited === marks?.pausedAt,
    drop: edited && edited === marks?.drop?.target ? marks.drop.side : undefined,
  };
}

export function sameCardState(a: CardState, b: CardState): boolean {
  for (const key in a) if (a[key as keyof CardState] !== b[key as keyof CardState]) return false;
  return true;
}

export function isLit({ activity }: CardState): boolean {
  return activity === 'running' || activity === 'ran';
}

export const cardId = (index: number): string => `card-${index}`;

/** @param box - Undefined until the cards have been measured and laid out. */
export function renderCard(
  card: Card,
  index: number,
  state: CardState,
  box: Box | undefined,
  editing: boolean,
): TemplateResult {
  const { activity, open, value, problem } = state;
  const running = activity === 'running';
  return html`
    <li
      id=${cardId(index)}
      class="card ${card.kind} ${activity}"
      part=${running ? 'node running' : 'node'}
      title=${problem ?? value ?? card.detail}
      role=${editing ? 'option' : nothing}
      aria-current=${running ? 'step' : nothing}
      aria-selected=${state.selected ?? nothing}
      aria-description=${state.breakpoint ? 'breakpoint' : nothing}
      ?data-problem=${problem !== undefined}
      ?data-breakpoint=${state.breakpoint}
      ?data-paused=${state.paused}
      data-drop=${state.drop ?? nothing}
      .style=${box ? `translate: ${box.x - box.width / 2}px ${box.y - box.height / 2}px` : ''}
    >
      <div class="head">
        <span class="title">${card.title}</span>
        ${value === undefined ? nothing : html`<span part="value">${value}</span>`}
        ${open === undefined ? nothing : html`<span part="gate" class=${open ? 'on' : 'off'}>${open ? 'ON' : 'OFF'}</span>`}
      </div>
      ${card.detail ? html`<div class="detail">${card.detail}</div>` : nothing}
    </li>
  `;
}
