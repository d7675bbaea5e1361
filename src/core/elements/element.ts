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

/** The base class of all the kit's tags. It provides declared attributes, commands, and a stage's lifecycle hooks. */
export class KitElement extends Base {
  /**
   * True if the element is not part of the simulation, so `hash()` leaves it out.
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

  /** Takes it and its descendants out of the game, so they are neither drawn nor simulated. */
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
   * True if it and all inside it are cosmetic.
   * @internal
   */
  get startsCosmeticBranch(): boolean {
    return false;
  }

  /**
   * True if it acts on the game, as a body or a script does, and so cannot be inside a `cosmetic` element.
   * @internal
   */
  get actsOnGame(): boolean {
    return !(this.constructor as typeof KitElement).cosmetic;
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

  /** Called when a commit finds it newly in a stage, or possibly moved. Also called if it is disabled. */
  protected onAttach(): void {}

  /** Called when it enters the game. */
  protected onEnable(): void {}

  /** Called when the named attributes change while it is in the game. `parent` means that it was moved. */
  protected onEdit(_changes: ReadonlySet<string>): void {}

  /** Called when it leaves the game: removed, disabled or despawned. */
  protected onDisable(): void {}

  /** Called when it is no longer in the stage. Release loaded resources here. */
  protected onDetach(): void {}

  /**
   * Called when a load creates it, off the page, to replace an element that had left the game but that saved state
   * still refers to.
   * @internal
   */
  protected standIn(_runtime: Runtime): void {}

  /** Describes the parent that it requires, if that is missing. */
  protected missingParent(): string | null {
    return null;
  }

  /** Whether `child` cannot belong inside it, which suggests a missing end tag. */
  protected refusesChild(_child: KitElement): boolean {
    return false;
  }

  /** Parses a method's argument like an attribute. For a bad one, reports a problem and returns undefined. */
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
   * Resolves a reference. The element may be added later, so a missing one is reported only once the stage has started.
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

  /** Reassigns properties that were set before the tag was defined. They are own properties, and hide the accessors. */
  #adoptEarlyProperties(): void {
    for (const key of Object.keys(this)) {
      if (!(key in (Object.getPrototypeOf(this) as object))) continue;
      const value: unknown = Reflect.get(this, key);
      Reflect.deleteProperty(this, key);
      Reflect.set(this, key, value);
    }
  }
}
