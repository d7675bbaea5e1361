import { attribute } from '../../core/attributes/attribute.js';
import { keyword, parser, switchOr } from '../../core/attributes/parsers.js';
import { tagOf } from '../../core/diagnostics/problems.js';
import { command } from '../../core/elements/commands.js';
import { KitElement } from '../../core/elements/element.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { variableName } from '../../expressions/scope.js';
import { PLAIN_DATA, ambiguousCommaError, literal, toValue, type Value } from '../../expressions/value.js';
import { Variables, ownersOf } from '../../expressions/variables.js';
import type { SaveHints } from '../../state/saves/hints.js';

const value = parser(PLAIN_DATA, (input) => {
  if (typeof input !== 'string') return toValue(input);
  return ambiguousCommaError(input) ? undefined : literal(input);
});

const persistence = switchOr<true | 'max' | 'min', false>(keyword('max', 'min'), true, false);

export const persistedValues = new LazyPart(
  'the code for <flow-var persist>',
  () => import('../../state/settings/persisted-values.js'),
);

/**
 * Declares a variable of the script or prefab copy around it, or else of the stage.
 *
 * @tag flow-var
 */
export class FlowVar extends KitElement {
  /** @internal */
  static readonly saveHints: SaveHints = { scripted: true, variableKey: 'name' };

  /** The variable's name in expressions. */
  @attribute(variableName()) accessor name: string | null = null;

  /**
   * A number, true or false, or else text. The attribute is the starting value, and the property is the current one.
   */
  @attribute<Value, FlowVar>(value, {
    live: { read: (element) => element.current(), write: (element, next) => element.assign(next) },
  })
  accessor value: Value = 0;

  /**
   * Keeps its value in the browser, across restarts, loads and visits. With `max` or `min` it takes only a higher or a
   * lower number than it has kept, as a best score or a best time does.
   */
  @attribute(persistence) accessor persist: boolean | 'max' | 'min' = false;

  #declared: { readonly owner: Element; readonly name: string } | null = null;

  /** @internal */
  get startValue(): Value {
    return this.elementRecord.properties.start('value') as Value;
  }

  /** Deletes the value that `persist` has kept, so that it has its starting value again. */
  @command forget(): void {
    const variables = this.elementRecord.runtime?.system(Variables);
    if (!this.#declared || !this.persist) return;
    variables?.persistence?.set(this, undefined);
    variables?.unset(this.#declared.owner, this.#declared.name);
  }

  /** The variable stays declared while its owner is inactive, since flows that have started keep running. */
  protected override onAttach(): void {
    const { name, runtime } = this;
    const owner = ownersOf(this).at(0) ?? runtime.stage;
    const keep = (): void => runtime.system(persistedValues.loaded.PersistedValues).declared(String(name));
    if (this.persist && persistedValues.need(runtime, keep)) keep();
    if (owner === this.#declared?.owner && name === this.#declared.name) return;
    this.#undeclare();
    if (!name) {
      if (!this.getAttribute('name')?.trim())
        this.elementRecord.report({ attribute: 'name', text: 'is missing; expected a name.' });
    } else if (runtime.system(Variables).declare(owner, name, this)) this.#declared = { owner, name };
    else
      this.elementRecord.report({
        attribute: 'name',
        value: name,
        text: `${tagOf(owner)} has that variable already; ignoring this one.`,
      });
  }

  protected override onEdit(): void {
    this.onAttach();
  }

  protected override onDetach(): void {
    const owner = this.#declared?.owner;
    if (owner?.contains(this) && !owner.isConnected) this.#declared = null;
    else this.#undeclare();
  }

  /**
   * The flows of a removed owner can still read its variables.
   * @internal
   */
  protected override standIn(runtime: Runtime): void {
    const [owner] = ownersOf(this);
    if (this.name && owner) runtime.system(Variables).declare(owner, this.name, this);
  }

  protected override refusesChild(): boolean {
    return true;
  }

  private current(): Value {
    // Vue would write 0 for value="" if it found a number here.
    if (!this.elementRecord.host && !this.#hasValue) return null;
    const declared = this.#declared;
    const live = declared ? this.runtime.system(Variables).get(declared.owner, declared.name) : undefined;
    return live === undefined ? this.startValue : live;
  }

  private assign(next: Value): void {
    const declared = this.#declared;
    if (declared && this.runtime.started) this.runtime.system(Variables).set(declared.owner, declared.name, next);
  }

  get #hasValue(): boolean {
    const setAsProperties = [...(this.elementRecord.properties.origins?.keys() ?? [])];
    return this.hasAttribute('value') || setAsProperties.some(({ name }) => name === 'value');
  }

  #undeclare(): void {
    if (this.#declared) this.runtime.system(Variables).undeclare(this.#declared.owner, this.#declared.name);
    this.#declared = null;
  }
}
