/** Put before the author's global names, so that they cannot clash with three's, such as `rand` or `opacity`. */
export const OWN = 'own1';

const COMMENTS = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const BOUNDARIES = /^[^\S\n]*#(?:\\\n|.)*|[{};]/gm;
/** A name, with the dot before it if it is a field, and the mark that follows it. */
const NAMES = /(\.\s*)?\b([A-Za-z_]\w*)(?=\s*(\S?))/g;
/** Lines that head a shader file of its own. The kit sets the version, which has these extensions in it. */
const HEADERS =
  /^[^\S\n]*#[^\S\n]*(?:version\b|extension\s+GL_(?:OES_standard_derivatives|EXT_shader_texture_lod)\b).*/gm;
/** The parameter of `vertex` or `surface` without `inout`. That compiles, and then has no effect or no input. */
const ONE_WAY = /\b((?:vertex|surface)\s*\(\s*)(?:(?:in|out)\b)?(?=\s*(?:Vertex|Surface)\b)/g;

/** One declaration at the top level. */
interface Declaration {
  readonly text: string;
  readonly kind: 'function' | 'uniform' | 'struct' | 'other';
  readonly names: readonly string[];
}

/** The code for one stage of the pipeline. It has the same lines as its source. */
export interface StageCode {
  readonly source: ShaderSource;
  readonly text: string;
  /** The uniforms that it reads. */
  readonly uniforms: ReadonlySet<string>;
}

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

function functionIn(text: string): string | undefined {
  return /^[\w\s[\]]*?\b(\w+)\s*\([^{};=]*\)\s*\{/.exec(text)?.[1];
}

/** The names in a declaration such as `const vec2 a = vec2(1, 2), b[2];`. */
function variablesIn(text: string): string[] {
  let depth = 0;
  const outer = [...text].filter((mark) =>
    '([{'.includes(mark) ? depth++ < 0 : ')]}'.includes(mark) ? depth-- < 0 : !depth,
  );
  return outer
    .join('')
    .split(',')
    .flatMap((part) => part.split(/[=;]/)[0].match(/\w+/g)?.at(-1) ?? []);
}

function declarationOf(text: string): Declaration {
  const name = functionIn(text);
  if (name) return { text, kind: 'function', names: [name] };
  const [first] = /#|\w+/.exec(text) ?? [];
  if (first === 'uniform') return { text, kind: 'uniform', names: [] };
  if (first === '#') return { text, kind: 'other', names: /#\s*define\s+(\w+)/.exec(text)?.slice(1) ?? [] };
  const names = first === 'precision' || !text.endsWith(';') ? [] : variablesIn(text);
  return { text, kind: first === 'struct' ? 'struct' : 'other', names };
}

function declarationsIn(code: string): Declaration[] {
  const declarations: Declaration[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: mark, index } of code.matchAll(BOUNDARIES)) {
    if (mark === '{') depth++;
    else if (mark === '}') depth--;
    const end = index + mark.length;
    if (depth > 0 || (mark === '}' && !functionIn(code.slice(start, end)))) continue;
    declarations.push(declarationOf(code.slice(start, end)));
    start = end;
  }
  return [...declarations, declarationOf(code.slice(start))];
}

/** The GLSL of one `<script>` or file. */
export class ShaderSource {
  /** What a message calls it. */
  readonly label: string;
  readonly lines: readonly string[];
  readonly #declarations: readonly Declaration[];

  constructor(label: string, code: string) {
    this.label = label;
    this.lines = code.split(/\r\n?|\n/);
    // A word processor or a web page may have left no-break spaces.
    const plain = this.lines.join('\n').replace(/\u00a0/g, ' ');
    this.#declarations = declarationsIn(
      plain.replace(COMMENTS, blank).replace(HEADERS, '').replace(ONE_WAY, '$1inout '),
    );
  }

  defines(name: string): boolean {
    return this.#declarations.some(({ kind, names }) => kind === 'function' && names[0] === name);
  }

  /**
   * The code that the function `entry` needs. The other functions are left out, since one that uses `discard` or
   * `fwidth` would not compile in a vertex shader. The author's `uniform` lines are too, since the kit declares those.
   * @param available - The names of the uniforms that have a value.
   */
  codeFor(entry: string, available: ReadonlySet<string>): StageCode {
    const all = this.#declarations;
    const globals = new Set(all.flatMap(({ names }) => names));
    const functions = new Map<string, Declaration[]>();
    for (const each of all)
      if (each.kind === 'function') functions.set(each.names[0], [...(functions.get(each.names[0]) ?? []), each]);
    const needed = new Set([
      ...(functions.get(entry) ?? []),
      ...all.filter(({ kind }) => kind === 'other' || kind === 'struct'),
    ]);
    const uniforms = new Set<string>();
    const renamed = new Map<Declaration, string>();
    for (const declaration of needed) {
      const { text, kind } = declaration;
      const rename = (whole: string, dot: string | undefined, name: string, next: string): string => {
        if (dot || (kind === 'struct' && ';,['.includes(next))) return whole;
        for (const called of functions.get(name) ?? []) needed.add(called);
        // `step(…)` is still GLSL's function beside a uniform called `step`.
        if (!globals.has(name) && (!available.has(name) || next === '(')) return whole;
        if (!globals.has(name)) uniforms.add(name);
        return OWN + name;
      };
      renamed.set(declaration, text.replace(NAMES, rename));
    }
    return { source: this, uniforms, text: all.map((each) => renamed.get(each) ?? blank(each.text)).join('') };
  }
}
