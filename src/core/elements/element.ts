import { attribute, declarationsOf } from '../attributes/attribute.js';
import { boolean, type Parser } from '../attributes/parsers.js';
import { removeWithPlaceholder } from '../attributes/property-writes.js';
import { warnIfStageless } from '../diagnostics/markup-checks.js';
import { formatValue } from '../diagnostics/problems.js';
import { runtimeOf, type Runtime } from '../runtime/runtime.js';
import { command } from './commands.js';
import { ElementRecord } from './element-record.js';
import { describeMissing, resolve } from './references.js';
import { ancestorOf } from './tree.js';

/** On a server there is no DOM, and importing the kit must still work. */
const Base = (globalThis as Partial<typeof globalThis>).HTMLElement ?? (Object as unknown as typeof HTMLElement);

/** What every tag of the kit has: declared attributes, commands, and a place in a stage's commit queue. */
export class KitElement extends Base {
  /**
   * The element is no part of the run, so `hash()` leaves it out.
   * @internal
   */
  static readonly cosmetic: boolean = false;

  /**
   * The element also works outside a stage.
   * @internal
   */
  static readonly standalone: boolean = false;

  /**
   * The element has a place in the scene, and counts toward the stage's `element-limit`.
   * @internal
   */
  static readonly spatial: boolean = false;

  static get observedAttributes(): string[] {
    return [...declarationsOf(this).keys()];
  }

  /** @internal */
  readonly elementRecord: ElementRecord = new ElementRecord(this);

  /** Takes it, and all inside it, out of the game: neither drawn nor simulated. */
  @attribute(boolean(), { changed: (element) => element.switched() }) accessor disabled = false;

  /** Puts it back into the game. */
  @command enable(): void {
    this.disabled = false;
  }

  /** Takes it out of the game until `enable`. */
  @command disable(): void {
    this.disabled = true;
  }

  attributeChangedCallback(name: string, _old: string | null, value: string | null): void {
    const declaration = declarationsOf(this.constructor).get(name);
    if (declaration) this.elementRecord.properties.write(declaration, value, 'attribute');
  }

  /** @internal */
  override removeAttribute(name: string): void {
    removeWithPlaceholder(this, name, () => super.removeAttribute(name));
  }

  connectedCallback(): void {
    if (!this.isConnected) return;
    this.#adoptEarlyProperties();
    this.elementRecord.host = runtimeOf(this);
    if (this.elementRecord.host) this.elementRecord.host.commitQueue.mark(this.elementRecord);
    else if (!(this.constructor as typeof KitElement).standalone) warnIfStageless(this);
  }

  disconnectedCallback(): void {
    this.elementRecord.host?.commitQueue.mark(this.elementRecord);
    this.elementRecord.host = null;
  }

  /** @internal */
  get kitParent(): KitElement | null {
    return ancestorOf(this, KitElement);
  }

  /**
   * The stage's runtime, from `onAttach` to `onDetach`.
   * @internal
   */
  get runtime(): Runtime {
    const runtime = this.elementRecord.runtime ?? this.elementRecord.host;
    if (!runtime) throw new Error(`<${this.localName}> is not inside a <hybrid-stage>`);
    return runtime;
  }

  /** A commit found it in a stage for the first time, or perhaps in a new place. Also when it is disabled. */
  protected onAttach(): void {}

  /** It enters the game. */
  protected onEnable(): void {}

  /** While in the game, the named attributes changed; `parent` stands for a move. */
  protected onEdit(_changes: ReadonlySet<string>): void {}

  /** It leaves the game: removed, disabled or despawned. */
  protected onDisable(): void {}

  /** It is no longer in the stage, and gives up what it had loaded. */
  protected onDetach(): void {}

  /**
   * A load has made it, off the page, in place of one that had left the game and that saved state still names.
   * @internal
   */
  protected standIn(_runtime: Runtime): void {}

  /** The parent that it needs and does not have, in words. */
  protected missingParent(): string | null {
    return null;
  }

  /** Whether `child` can only be inside it through a missing end tag. */
  protected refusesChild(_child: KitElement): boolean {
    return false;
  }

  /** Reads a method's argument as an attribute would be read. A bad one is a problem, and gives undefined. */
  protected argument<T>(method: string, parser: Parser<T>, input: unknown): T | undefined {
    const value = parser.parse(input);
    if (value === undefined) {
      this.elementRecord.report({
        text: `${method}(${formatValue(input)}): expected ${parser.expected(input)}; ignoring the call.`,
      });
    }
    return value;
  }

  /**
   * The element that a reference names. It may come later, so its absence is a problem only once the stage has started.
   * @internal
   */
  find(name: string, text: string): Element | null {
    const found = resolve(this, text);
    if (!found && this.elementRecord.runtime?.started) {
      this.elementRecord.report({ attribute: name, value: text, text: describeMissing(this, text) });
    }
    return found;
  }

  private switched(): void {
    this.elementRecord.setState('disabled', this.disabled);
    this.elementRecord.markBranch();
  }

  /** A property set before the tag was defined sits on the object itself, where it hides the accessor. */
  #adoptEarlyProperties(): void {
    for (const key of Object.keys(this)) {
      if (!(key in (Object.getPrototypeOf(this) as object))) continue;
      const value: unknown = Reflect.get(this, key);
      Reflect.deleteProperty(this, key);
      Reflect.set(this, key, value);
    }
  }
}
