import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { resolve } from '../../core/elements/references.js';
import { isReference, referenceTo, uniqueId } from '../editing/ids.js';
import type { Suggestion } from '../editing/suggestions.js';
import type { ToolStore } from '../editing/tool-store.js';
import type { Control, FieldState } from './controls.js';

/** An entry of a list that does something other than write its value. */
type Action = readonly [label: string, run: () => void];

function addMaterial(store: ToolStore, element: Element): void {
  const { level, backend } = store;
  const material = document.createElement('stage-material');
  material.id = uniqueId(backend.stage, 'material');
  // An element's own colour would win over the material's.
  const color = element.getAttribute('color');
  if (color) material.setAttribute('color', color);
  level.edit('Add a material', () => {
    level.move(material, { parent: backend.stage, before: null });
    level.set(element, 'material', referenceTo(material.id));
    level.set(element, 'color', null);
  });
  store.select(material);
}

function actionsFor({ store, element, name, text }: FieldState): Action[] {
  const actions: Action[] = [];
  const isMaterial = name === 'material';
  if (isMaterial) actions.push(['New material…', () => addMaterial(store, element)]);
  if (isReference(element, name) && store.pickReference)
    actions.push(['Pick with a click…', () => store.pickReference?.(element, name)]);
  const id = isMaterial || isReference(element, name) ? /^\s*(#[\w-]+)\s*$/.exec(text ?? '')?.[1] : undefined;
  const target = id && store.pickReference && (resolve(element, id) ?? resolve(store.backend.stage, id));
  if (target) actions.push([`Go to ${id}`, () => store.select(target)]);
  return actions;
}

/** A text input with a list beside it. Unlike a `<datalist>`, the list is whole whatever has been typed. */
export function listControl(input: Control, suggest: () => Suggestion[]): Control {
  return (field) => {
    const [suggestions, actions] = field.disabled ? [[], []] : [suggest(), actionsFor(field)];
    if (!suggestions.length && !actions.length) return input(field);
    const onChange = ({ currentTarget }: Event): void => {
      const select = currentTarget as HTMLSelectElement;
      const index = select.selectedIndex - 1;
      select.selectedIndex = 0;
      if (index >= suggestions.length) actions[index - suggestions.length][1]();
      else if (index >= 0) field.write(suggestions[index].value);
    };
    const option = ({ value, note }: Suggestion): unknown =>
      html`<option value=${value}>${value}${note ? ` · ${note}` : nothing}</option>`;
    return html`
      ${input(field)}
      <span class="list">
        <select aria-label="Choose ${field.name}" title="Choose" .selectedIndex=${live(0)} @change=${onChange}>
          <option value="" hidden></option>
          ${suggestions.map(option)} ${actions.map(([label]) => html`<option>${label}</option>`)}
        </select>
      </span>
    `;
  };
}
