import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import type { Declaration } from '../../core/attributes/attribute.js';
import { formatNumber } from '../editing/format.js';
import { suggesterFor } from '../editing/suggestions.js';
import type { ToolStore } from '../editing/tool-store.js';
import { listControl } from './list-control.js';

/** What a control needs to show and edit one attribute. */
export interface FieldState {
  readonly store: ToolStore;
  readonly element: Element;
  readonly name: string;
  /** The attribute's value, or null when the element does not have it. */
  readonly text: string | null;
  /** Changes whenever the inputs must show `text` again, in place of what has been typed. */
  readonly revision: number;
  readonly invalid: boolean;
  readonly disabled: boolean;
  /** Sets the attribute, or removes it when given null. Consecutive `continuous` writes are undone together. */
  readonly write: (text: string | null, continuous?: boolean) => void;
}

/** Renders the inputs for one type of attribute. */
export type Control = (field: FieldState) => unknown;

interface TextInput {
  readonly label: string;
  readonly value: string;
  readonly placeholder: string;
  readonly className?: string;
  /** Makes it a number input, which Up and Down change by this much. */
  readonly step?: number;
  readonly onChange: (input: HTMLInputElement, continuous: boolean) => void;
}

/** Binds an input's value once for each revision, so that other renders do not overwrite typing. */
function synced({ revision }: FieldState, value: unknown): unknown {
  return guard([revision], () => live(value));
}

function inputOf({ currentTarget }: Event): HTMLInputElement {
  return currentTarget as HTMLInputElement;
}

/** All the inputs of the field in which an event happened. */
function siblingInputs(input: Element): HTMLInputElement[] {
  return [...(input.closest('.inputs')?.querySelectorAll('input') ?? [])];
}

function textInput(field: FieldState, options: TextInput): TemplateResult {
  const { label, value, placeholder, className, step, onChange } = options;
  const onKeyDown = (event: KeyboardEvent): void => {
    const input = inputOf(event);
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const number = Number(input.value || placeholder);
    if (!step || !sign || Number.isNaN(number)) return;
    event.preventDefault();
    input.value = formatNumber(number + sign * step * (event.shiftKey ? 10 : event.altKey ? 0.1 : 1), 6);
    onChange(input, true);
  };
  return html`
    <input
      class=${className ?? nothing}
      placeholder=${placeholder}
      spellcheck="false"
      autocomplete="off"
      aria-label=${label}
      aria-describedby="note"
      aria-invalid=${field.invalid ? 'true' : nothing}
      ?disabled=${field.disabled}
      .value=${synced(field, value)}
      @change=${(event: Event) => onChange(inputOf(event), false)}
      @keydown=${onKeyDown}
    />
  `;
}

function checkbox(
  field: FieldState,
  label: string,
  checked: boolean,
  onChange: (input: HTMLInputElement) => void,
): TemplateResult {
  return html`
    <input
      type="checkbox"
      aria-label=${label}
      aria-describedby="note"
      aria-invalid=${field.invalid ? 'true' : nothing}
      ?disabled=${field.disabled}
      .checked=${synced(field, checked)}
      @change=${(event: Event) => onChange(inputOf(event))}
    />
  `;
}

export function textControl(options: Partial<Pick<TextInput, 'placeholder' | 'step'>> = {}): Control {
  return (field) =>
    textInput(field, {
      placeholder: '',
      ...options,
      label: field.name,
      value: field.text ?? '',
      onChange: ({ value }, continuous) => field.write(value.trim() ? value : null, continuous),
    });
}

function booleanControl({ parser }: Declaration): Control {
  return (field) => {
    const isOn = field.text !== null && parser.parse(field.text) === true;
    return checkbox(field, field.name, isOn, ({ checked }) => field.write(checked ? '' : null));
  };
}

function selectControl({ parser, initial }: Declaration): Control {
  return (field) => {
    const value = (field.text === null ? initial : parser.parse(field.text)) ?? '';
    const choices = [...(initial === null || value === '' ? [''] : []), ...(parser.choices ?? [])];
    const onChange = ({ value }: HTMLInputElement): void => field.write(value && value !== initial ? value : null);
    return html`
      <select
        aria-label=${field.name}
        aria-describedby="note"
        aria-invalid=${field.invalid ? 'true' : nothing}
        ?disabled=${field.disabled}
        @change=${(event: Event) => onChange(inputOf(event))}
      >
        ${choices.map((choice) => html`<option .selected=${synced(field, choice === value)}>${choice}</option>`)}
      </select>
    `;
  };
}

function multiSelectControl({ parser, initial }: Declaration): Control {
  const choices = parser.choices ?? [];
  return (field) => {
    const chosen = (parser.parse(field.text) ?? initial ?? []) as string[];
    const onChange = (input: HTMLInputElement): void => {
      const boxes = siblingInputs(input);
      field.write(choices.filter((_, i) => boxes[i].checked).join(' ') || null);
    };
    return choices.map((choice) => {
      const box = checkbox(field, `${field.name} ${choice}`, chosen.includes(choice), onChange);
      return html`<label class="choice">${box}${choice}</label>`;
    });
  };
}

function colorControl({ parser, initial }: Declaration): Control {
  const input = textControl({ placeholder: (initial as string | null) ?? '' });
  const hex = (channel: number): string => (256 + Math.round(channel * 255)).toString(16).slice(1);
  return (field) => {
    const color = (parser.parse(field.text) ?? initial) as string | null;
    const channels = field.store.backend.rgba(color ?? 'gray').slice(0, 3);
    return html`
      <input
        type="color"
        class=${color ? nothing : 'unset'}
        aria-label="${field.name} picker"
        aria-describedby="note"
        aria-invalid=${field.invalid ? 'true' : nothing}
        ?disabled=${field.disabled}
        .value=${synced(field, `#${channels.map(hex).join('')}`)}
        @input=${(event: Event) => field.write(inputOf(event).value, true)}
      />
      ${input(field)}
    `;
  };
}

function vectorControl({ name, parser, initial }: Declaration, axes: string): Control {
  const step = /rotation|spin/.test(name) ? 5 : 0.1;
  const componentOf = (vector: unknown, axis: string): string =>
    vector ? formatNumber((vector as Record<string, number>)[axis], 6) : '';
  return (field) => {
    const vector = parser.parse(field.text);
    const words = field.text?.trim().split(/\s+/) ?? [];
    // Parsing normalises a direction and drops an invalid value, so show the text as written where possible.
    const asWritten = !vector || (words.length === axes.length && !field.text?.includes(','));
    const onChange = (input: HTMLInputElement, continuous: boolean): void => {
      const inputs = siblingInputs(input);
      const parts = inputs.map(({ value, placeholder }) => value.trim().replace(',', '.') || placeholder || '0');
      field.write(inputs.some(({ value }) => value.trim()) ? parts.join(' ') : null, continuous);
    };
    return [...axes].map((axis, i) =>
      textInput(field, {
        label: `${name} ${axis}`,
        value: asWritten ? (words[i] ?? '') : componentOf(vector, axis),
        placeholder: componentOf(initial, axis),
        className: `axis-${axis}`,
        step,
        onChange,
      }),
    );
  };
}

/** Chooses a control from the values that an attribute's parser accepts. */
export function controlFor({ backend, level }: ToolStore, element: Element, declaration: Declaration): Control {
  const { name, parser, initial } = declaration;
  const expected = parser.expected('');
  const keysOf = (text: string): string => Object.keys(parser.parse(text) ?? '').join('');
  if (parser.choices) return (expected.startsWith('any of') ? multiSelectControl : selectControl)(declaration);
  if (expected === 'true or false') return booleanControl(declaration);
  if (expected.startsWith('a CSS colour')) return colorControl(declaration);
  const acceptsWords = parser.parse('word') !== undefined;
  if (!acceptsWords && keysOf('1 2 3') === 'xyz') return vectorControl(declaration, 'xyz');
  if (!acceptsWords && keysOf('1 2') === 'xy') return vectorControl(declaration, 'xy');
  const defaultText = initial === null ? '' : backend.show(initial);
  const placeholder = parser.parse(defaultText) === undefined ? '' : defaultText;
  const suggest = suggesterFor(level, element, name);
  if (suggest) return listControl(textControl({ placeholder }), suggest);
  if (typeof parser.parse('1') !== 'number') return textControl({ placeholder });
  return textControl({ placeholder, step: expected.includes('whole') || name === 'angle' ? 1 : 0.1 });
}
