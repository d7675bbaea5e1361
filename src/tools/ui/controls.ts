import type { Declaration } from '../../core/attribute.js';
import type { MarkupBackend } from '../backend/markup-backend.js';
import { make, update } from '../editing/make.js';

/** The inputs for one attribute. */
export interface Control {
  readonly inputs: readonly HTMLElement[];
  /** @param text - The attribute, or null when the element has none. */
  show(text: string | null): void;
}

/** Given null, removes the attribute. Writes with the same `gesture` are undone together. */
export type Write = (text: string | null, gesture?: unknown) => void;

interface Wiring {
  readonly backend: MarkupBackend;
  readonly name: string;
  readonly write: Write;
}

export function formatNumber(value: number, digits = 3): string {
  return String(Number(value.toFixed(digits)) || 0);
}

function textInput(ariaLabel: string, changed: () => void): HTMLInputElement {
  return make('input', '', { ariaLabel, onchange: changed, spellcheck: false, autocomplete: 'off' });
}

/** Up and Down change a number by `step`: by ten times that with Shift, and by a tenth with Alt. */
function numberInput(label: string, step: number, changed: (gesture?: unknown) => void): HTMLInputElement {
  const input = textInput(label, () => changed());
  let gesture = {};
  input.onfocus = () => (gesture = {});
  input.onkeydown = (event) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const value = Number(input.value || input.placeholder);
    if (!way || Number.isNaN(value)) return;
    event.preventDefault();
    input.value = formatNumber(value + way * step * (event.shiftKey ? 10 : event.altKey ? 0.1 : 1), 6);
    changed(gesture);
  };
  return input;
}

/** @param step - For a number. */
export function textControl({ name, write }: Wiring, placeholder = '', step = 0): Control {
  const changed = (gesture?: unknown): void => write(input.value.trim() ? input.value : null, gesture);
  const input: HTMLInputElement = step ? numberInput(name, step, changed) : textInput(name, () => changed());
  input.placeholder = placeholder;
  return { inputs: [input], show: (text) => (input.value = text ?? '') };
}

function switchControl({ name, write }: Wiring, { parser }: Declaration): Control {
  const input = make('input', '', { type: 'checkbox', ariaLabel: name });
  input.onchange = () => write(input.checked ? '' : null);
  return { inputs: [input], show: (text) => (input.checked = text !== null && parser.parse(text) === true) };
}

function choiceControl({ name, write }: Wiring, { parser, initial }: Declaration): Control {
  const choices = [...(initial === null ? [''] : []), ...(parser.choices ?? [])];
  const select = make('select', '', { ariaLabel: name }, ...choices.map((choice) => new Option(choice)));
  select.onchange = () => write(select.value && select.value !== initial ? select.value : null);
  const show = (text: string | null): unknown =>
    (select.value = ((text === null ? initial : parser.parse(text)) ?? '') as string);
  return { inputs: [select], show };
}

function wordsControl({ name, write }: Wiring, { parser, initial }: Declaration): Control {
  const boxes = (parser.choices ?? []).map((value) =>
    make('input', '', { type: 'checkbox', value, ariaLabel: `${name} ${value}` }),
  );
  const changed = (): void => write(boxes.flatMap(({ checked, value }) => (checked ? value : [])).join(' ') || null);
  return {
    inputs: boxes.map((box) => make('label', 'word', { onchange: changed }, box, box.value)),
    show(text) {
      const words = (parser.parse(text) ?? initial ?? []) as string[];
      for (const box of boxes) box.checked = words.includes(box.value);
    },
  };
}

function colorControl(wiring: Wiring, { parser, initial }: Declaration): Control {
  const { backend, name, write } = wiring;
  const words = textControl(wiring, (initial as string | null) ?? '');
  const picker = make('input', '', { type: 'color', ariaLabel: `${name} picker` });
  let gesture = {};
  picker.oninput = () => write(picker.value, gesture);
  picker.onchange = () => (gesture = {});
  const hex = (share: number): string => (256 + Math.round(share * 255)).toString(16).slice(1);
  return {
    inputs: [picker, ...words.inputs],
    show(text) {
      const color = (parser.parse(text) ?? initial) as string | null;
      const channels = backend.rgba(color ?? 'gray').slice(0, 3);
      words.show(text);
      update(picker, { value: `#${channels.map(hex).join('')}`, className: color ? '' : 'unset' });
    },
  };
}

function vectorControl({ name, write }: Wiring, { parser, initial }: Declaration, axes: string): Control {
  const changed = (gesture?: unknown): void => {
    const parts = inputs.map(({ value, placeholder }) => value.trim().replace(',', '.') || placeholder || '0');
    write(inputs.some(({ value }) => value.trim()) ? parts.join(' ') : null, gesture);
  };
  const inputs = [...axes].map((axis) => numberInput(`${name} ${axis}`, /rotation|spin/.test(name) ? 5 : 0.1, changed));
  const partOf = (vector: unknown, i: number): string =>
    vector ? formatNumber((vector as Record<string, number>)[axes[i]], 6) : '';
  inputs.forEach((input, i) => Object.assign(input, { className: `axis-${axes[i]}`, placeholder: partOf(initial, i) }));
  return {
    inputs,
    show(text) {
      const value = parser.parse(text);
      const words = text?.trim().split(/\s+/) ?? [];
      // A direction is read as 1 long, and a bad value not at all, so the author's own words are shown if they fit.
      const fits = words.length === axes.length && !text?.includes(',');
      inputs.forEach((input, i) => (input.value = fits || !value ? (words[i] ?? '') : partOf(value, i)));
    },
  };
}

/** The control that suits what a declaration's parser takes. */
export function controlFor(wiring: Wiring, declaration: Declaration): Control {
  const { parser, initial } = declaration;
  const expected = parser.expected('');
  const keysOf = (text: string): string => Object.keys(parser.parse(text) ?? '').join('');
  if (parser.choices) return (expected.startsWith('any of') ? wordsControl : choiceControl)(wiring, declaration);
  if (expected === 'true or false') return switchControl(wiring, declaration);
  if (expected.startsWith('a CSS colour')) return colorControl(wiring, declaration);
  const takesWords = parser.parse('word') !== undefined;
  if (!takesWords && keysOf('1 2 3') === 'xyz') return vectorControl(wiring, declaration, 'xyz');
  if (!takesWords && keysOf('1 2') === 'xy') return vectorControl(wiring, declaration, 'xy');
  const isNumber = typeof parser.parse('1') === 'number';
  const step = !isNumber ? 0 : expected.includes('whole') || wiring.name === 'angle' ? 1 : 0.1;
  const placeholder = initial === null ? '' : wiring.backend.show(initial);
  return textControl(wiring, parser.parse(placeholder) === undefined ? '' : placeholder, step);
}
