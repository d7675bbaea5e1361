import { Vector2, Vector3, Vector4, type IUniform, type Texture } from 'three';
import { readColor } from '../../../core/attributes/color.js';
import { readNumbers } from '../../../core/attributes/numbers.js';
import { resolve } from '../../../core/elements/references.js';
import { toColor } from '../../../render/materials/materials.js';
import { isPageImage } from '../page-images.js';
import { compile, type Program } from './program.js';
import { OWN, ShaderSource, type StageCode } from './shader-source.js';
import type { StageMaterial } from '../stage-material.js';

/** The characters in one script or file. */
const MAX_LENGTH = 100_000;
const CAMEL_CASE = /\b[a-z][a-z\d_]*[A-Z]\w*/g;
const PLAIN = 'drawing the plain material.';

/** The value of a `data-*`. For an image it is the address. */
type UniformValue = { type: 'sampler2D'; value: string } | { type: 'float' | `vec${number}`; value: unknown };

function uniformValueOf(element: Element, typed: string): UniformValue | undefined {
  const text = typed.trim();
  const numbers = readNumbers(text, [1, 2, 3, 4]);
  if (numbers?.length === 1) return { type: 'float', value: numbers[0] };
  if (numbers)
    return { type: `vec${numbers.length}`, value: new [Vector2, Vector3, Vector4][numbers.length - 2](...numbers) };
  // "#face" is both a colour and an id.
  if (readColor(text) && !(text.startsWith('#') && isPageImage(resolve(element, text))))
    return { type: 'vec3', value: toColor(text) };
  return /^#[\p{L}\p{N}_-]+$|[/:]|\.[a-z]/iu.test(text) ? { type: 'sampler2D', value: text } : undefined;
}

/** One material's shader code and the values of its uniforms. */
export class MaterialShaders {
  /** Null if the material has no code, or its code does not compile. */
  program: Program | null = null;
  /** Whether `surface` uses `alpha`, so that the material must blend. */
  usesAlpha = false;
  /** By their names in GLSL. The objects stay, since compiled materials hold them. */
  readonly uniforms: Record<string, IUniform> = {};
  readonly #element: StageMaterial;
  #code = '';
  #camelNames = new Set<string>();
  #codeKey = '';
  #typesKey = '';
  #vertex: StageCode | null = null;
  #fragment: StageCode | null = null;

  constructor(element: StageMaterial, time: IUniform) {
    this.#element = element;
    this.uniforms[`${OWN}time`] = time;
  }

  /**
   * @param file - The text of `src`, if it has arrived.
   * @param imageOf - Gives the texture for an attribute.
   */
  update(file: string | null, imageOf: (attribute: string, address: string) => Texture): void {
    const element = this.#element;
    // While the page is still arriving, a script may have only half of its text.
    const isWhole = element.elementRecord.runtime?.parsed ?? true;
    const scripts = isWhole ? [...element.querySelectorAll<HTMLScriptElement>(':scope > script')] : [];
    // HTML writes attribute names in lower case, so `windSpeed` is `data-wind-speed`.
    const attributes = new Map(
      element
        .getAttributeNames()
        .filter((name) => name.startsWith('data-') && name !== 'data-time')
        .map((name) => [name.slice('data-'.length).replace(/-(\w)/g, (_, next: string) => next.toUpperCase()), name]),
    );
    const code = [file, ...scripts.map(({ text }) => text)].join('\0');
    if (code !== this.#code) this.#camelNames = new Set(code.match(CAMEL_CASE));
    this.#code = code;
    // Someone who types `data-windSpeed` gets `data-windspeed`.
    for (const name of this.#camelNames) {
      const attribute = attributes.get(name) ?? attributes.get(name.toLowerCase());
      if (attribute) attributes.set(name, attribute);
    }
    const codeKey = [code, ...attributes.keys()].join('\0');
    if (codeKey !== this.#codeKey) this.#read(scripts, file, new Set(['time', ...attributes.keys()]));
    this.#codeKey = codeKey;

    const types = new Map([['time', 'float']]);
    for (const [name, attribute] of attributes) {
      if (!this.#vertex?.uniforms.has(name) && !this.#fragment?.uniforms.has(name)) continue;
      const typed = element.getAttribute(attribute) ?? '';
      const uniform = uniformValueOf(element, typed);
      if (!uniform) {
        const text = 'expected one to four numbers, a CSS colour or the address of an image; using 0.';
        element.elementRecord.report({ attribute, value: typed, text });
      }
      const { type, value } = uniform ?? { type: 'float', value: 0 };
      types.set(name, type);
      (this.uniforms[OWN + name] ??= { value }).value = type === 'sampler2D' ? imageOf(attribute, value) : value;
    }

    const typesKey = [...types].join();
    if (typesKey === this.#typesKey) return;
    this.#typesKey = typesKey;
    const result = this.#vertex || this.#fragment ? compile(this.#vertex, this.#fragment, types) : null;
    if (typeof result === 'string') this.#report(`${result}; ${PLAIN}`);
    this.program = typeof result === 'string' ? null : result;
    this.usesAlpha = this.program !== null && /\.\s*alpha\b/.test(this.#fragment?.text ?? '');
  }

  #read(scripts: readonly HTMLScriptElement[], file: string | null, uniforms: ReadonlySet<string>): void {
    const texts = scripts.map(({ text, type }) => ({
      label: `its ${/vertex|fragment/.exec(type)?.[0].concat(' ') ?? ''}shader`,
      // Lines count from the first one with code.
      code: text.trim(),
    }));
    if (file !== null) texts.push({ label: `"${this.#element.src?.split('/').at(-1)}"`, code: file });
    const sources: ShaderSource[] = [];
    for (const { label, code } of texts.filter(({ code }) => code.trim())) {
      const source = code.length > MAX_LENGTH ? null : new ShaderSource(label, code);
      if (source?.defines('vertex') || source?.defines('surface')) sources.push(source);
      else if (!source) this.#report(`${label} is longer than ${MAX_LENGTH} characters; ignoring it.`);
      else
        this.#report(
          `${label} has neither void vertex(inout Vertex v) nor void surface(inout Surface s); ignoring it.`,
        );
    }
    const codeFor = (entry: string): StageCode | null =>
      sources.find((source) => source.defines(entry))?.codeFor(entry, uniforms) ?? null;
    this.#vertex = codeFor('vertex');
    this.#fragment = codeFor('surface');
    this.#typesKey = '';
  }

  #report(text: string): void {
    this.#element.elementRecord.report({ text });
  }
}
