import { css } from 'lit';
import { attribute } from '../core/attributes/attribute.js';
import { boolean } from '../core/attributes/parsers.js';
import { causeOf, messageFor, tagOf, type Diagnostic } from '../core/diagnostics/problems.js';
import { command } from '../core/elements/commands.js';
import { KitElement } from '../core/elements/element.js';
import { describeMissing, reference, resolve } from '../core/elements/references.js';
import { whenParsed } from '../core/runtime/connection.js';
import { runtimeOf, type Runtime } from '../core/runtime/runtime.js';
import type { FlowView } from './flow-graph/flow-view.js';
import { Graphs, type Viewer } from './graphs.js';
import { importGraph } from './parts.js';

/** Reserves the element's space on the page until the graph's code has loaded. */
const styles = css`
  :host {
    display: block;
    position: relative;
    height: 24em;
    overflow: hidden;
    background: var(--graph-background, #11151f);
    color: var(--graph-color, #e9eef7);
  }
  :host([hidden]),
  :host(:state(disabled)) {
    display: none;
  }
`;

/**
 * A level script as a live graph. It may be anywhere on the page, and its drawing is downloaded on first need.
 *
 * @tag flow-graph
 * @csspart node - The card of a node, an activator or a variable. It is also `running` while a flow waits at it.
 * @csspart gate - The ON or OFF mark of a `<flow-on>`.
 * @csspart value - A variable's value.
 * @csspart controls - The box around the zoom buttons.
 * @cssprop --graph-background - The background.
 * @cssprop --graph-color - The colour of the text.
 * @cssprop --graph-accent - The colour of what is running.
 * @fires load - Its drawing has arrived.
 * @fires error - Its drawing could not be loaded.
 */
export class FlowGraph extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;
  /** @internal */
  static override readonly standalone = true;

  /** A `<flow-script>`, or any element with scripts and activators in it. By default its stage, or the page's first. */
  @attribute<string | null, FlowGraph>(reference(), { setting: true, changed: (graph) => graph.reconnect() })
  accessor for: string | null = null;

  /** Adds an editor, which changes the script's markup and sets breakpoints. It is downloaded on first need. */
  @attribute<boolean, FlowGraph>(boolean(), { setting: true, changed: (graph) => graph.reconnect() })
  accessor editable = false;

  readonly #root = this.attachShadow({ mode: 'open' });
  readonly #subjectObserver = new MutationObserver(() => this.#subject() && this.reconnect());
  /** Aborted when the subject changes or the element is disconnected. */
  #connection: AbortController | null = null;
  #view: FlowView | null = null;
  /** The last `for` that was resolved. If that script later leaves with its level, no problem is reported. */
  #lastResolved: string | null = null;

  /** Brings the whole graph into view. */
  @command fit(): void {
    this.#view?.fit();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (styles.styleSheet && !this.#root.adoptedStyleSheets.length) this.#root.adoptedStyleSheets = [styles.styleSheet];
    this.reconnect();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.reconnect();
  }

  private reconnect(): void {
    this.#connection?.abort();
    this.#subjectObserver.disconnect();
    this.#connection = this.#view = null;
    if (!this.isConnected) return;
    const { signal } = (this.#connection = new AbortController());
    // Wait a microtask, because a subject that is inserted along with this element is not connected yet.
    queueMicrotask(() => whenParsed(this.ownerDocument, signal, () => signal.aborted || this.#findSubject(signal)));
  }

  #subject(): Element | null {
    return this.for ? resolve(this, this.for) : (runtimeOf(this)?.stage ?? resolve(this, 'hybrid-stage'));
  }

  #findSubject(signal: AbortSignal): void {
    const subject = this.#subject();
    const runtime = subject && runtimeOf(subject);
    for (const diagnostic of this.elementRecord.takeDiagnostics()) this.#report(runtime, diagnostic);
    if (subject && runtime) {
      void this.#load(subject, runtime, signal);
      return;
    }
    const source = { attribute: 'for', value: this.for ?? undefined };
    if (subject) {
      this.#report(null, { ...source, text: `expected a <flow-script> in a stage, not ${tagOf(subject)}.` });
      return;
    }
    this.#subjectObserver.observe(this.getRootNode(), { childList: true, subtree: true });
    // The script may be in a level that is still loading.
    const nearest = this.#nearestRuntime();
    void Promise.resolve(nearest?.loading.settled()).then(() => {
      if (signal.aborted || !this.for || this.for === this.#lastResolved) return;
      this.#report(nearest, { ...source, text: describeMissing(this, this.for) });
    });
  }

  async #load(subject: Element, runtime: Runtime, signal: AbortSignal): Promise<void> {
    this.#lastResolved = this.for;
    const { viewers } = runtime.system(Graphs);
    const viewer: Viewer = {
      refresh: (structureChanged) =>
        structureChanged && this.#subject() !== subject ? this.reconnect() : this.#view?.refresh(structureChanged),
      rewind: () => this.#view?.rewind(),
      detach: () => this.reconnect(),
    };
    viewers.add(viewer);
    signal.addEventListener('abort', () => viewers.delete(viewer));
    const loaded = runtime.loading.begin();
    try {
      const [{ mountGraph }, { GraphBackend }] = await Promise.all([
        importGraph(),
        import('./backend/graph-backend.js'),
      ]);
      if (signal.aborted) return;
      const backend = new GraphBackend(runtime, signal);
      this.#view = mountGraph(this.#root, subject, backend, signal);
      if (this.editable) await backend.loadEditor(this.#view);
      this.dispatchEvent(new Event('load'));
    } catch (error) {
      this.#report(runtime, { text: `its drawing did not load: ${causeOf(error)}.` });
      this.dispatchEvent(new Event('error'));
    } finally {
      loaded();
    }
  }

  #nearestRuntime(): Runtime | null {
    return runtimeOf(this) ?? runtimeOf(resolve(this, 'hybrid-stage') ?? this);
  }

  #report(runtime: Runtime | null, diagnostic: Diagnostic): void {
    const problems = (runtime ?? this.#nearestRuntime())?.problems;
    if (problems) problems.report(this, diagnostic);
    else console.warn(messageFor(this, diagnostic));
  }
}
