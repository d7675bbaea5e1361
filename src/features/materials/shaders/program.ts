import { ShaderChunk } from 'three';
import { pageRenderer } from '../../../render/renderer/page-renderer.js';
import { OWN, type StageCode } from './shader-source.js';

/** The GLSL type of each uniform, by the author's name for it. */
export type UniformTypes = ReadonlyMap<string, string>;

/** A material's own shader code, ready to go before `main()`. */
export interface Program {
  /** Equal for the same code. */
  readonly key: string;
  /** Empty where the material has no such function. */
  readonly vertex: string;
  readonly fragment: string;
}

/** Why some code does not compile. `line` counts from 0 in the stage's source. */
interface CompileError {
  readonly stage: 'vertex' | 'fragment' | null;
  readonly line: number;
  readonly message: string;
}

const STRUCTS = {
  vertex: 'struct Vertex { vec3 position, normal, worldPosition; vec2 uv; };',
  fragment:
    'struct Surface { vec3 color, emissive, normal, worldPosition, viewDirection; float alpha, roughness, metalness; vec2 uv; };',
};

/** What three puts before each shader, as far as an author may use it. */
const PRELUDE = `#version 300 es
precision highp float;
precision highp int;
#define texture2D texture
uniform vec3 cameraPosition;
uniform mat4 viewMatrix;
${ShaderChunk.common}
`;

const TEST_STAGES = {
  vertex: { start: '#define varying out\n', call: `Vertex v; ${OWN}vertex(v); gl_Position.xyz = v.position;` },
  fragment: {
    start: '#define varying in\nout vec4 pixel;\n',
    // A linker checks only the varyings that reach the output.
    call: `Surface s; ${OWN}surface(s); pixel = vec4(s.color + s.emissive + s.normal, s.alpha + s.roughness + s.metalness);`,
  },
};

/** The results are forgotten at this count, because an editor makes new code with each key press. */
const MAX_REMEMBERED = 256;
const results = new Map<string, Program | CompileError>();
let programCount = 0;

const countLines = (text: string): number => text.split('\n').length - 1;

function declarationsFor(stage: 'vertex' | 'fragment', code: StageCode | null, types: UniformTypes): string {
  if (!code) return '';
  const uniforms = [...code.uniforms].map((name) => `uniform ${types.get(name)} ${OWN}${name};`);
  return `${STRUCTS[stage]} ${uniforms.join(' ')}\n${code.text}\n`;
}

/** Compiles and links the code by itself. That is quick, and three never meets a shader that it cannot compile. */
function errorIn(gl: WebGLRenderingContext, code: Pick<Program, 'vertex' | 'fragment'>): CompileError | null {
  const program = gl.createProgram();
  const shaders = (['vertex', 'fragment'] as const).flatMap((stage) => {
    const shader = gl.createShader(stage === 'vertex' ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    if (!shader) return [];
    const { start, call } = TEST_STAGES[stage];
    gl.shaderSource(shader, `${PRELUDE}${start}${code[stage]}void main() { ${code[stage] && call} }`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return { stage, shader, firstLine: countLines(PRELUDE + start) + 2 };
  });
  gl.linkProgram(program);
  let error: CompileError | null = null;
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    const failed = shaders.find(({ shader }) => !gl.getShaderParameter(shader, gl.COMPILE_STATUS));
    const log = (failed ? gl.getShaderInfoLog(failed.shader) : gl.getProgramInfoLog(program)) ?? '';
    const [, line, message = log] = /ERROR: \d+:(\d+): (.*)/.exec(log) ?? [];
    error = { stage: failed?.stage ?? null, line: Number(line) - (failed?.firstLine ?? 0), message };
  }
  for (const { shader } of shaders) gl.deleteShader(shader);
  gl.deleteProgram(program);
  return error;
}

function describe({ stage, line, message }: CompileError, code: StageCode | null): string {
  const cause = message
    .replaceAll(OWN, '')
    .replace(/[\s\0.]+$/, '')
    .replace(/' : /, "': ");
  if (!code) return `its shaders do not fit together: ${cause}`;
  const { label, lines } = code.source;
  const text = lines[line]?.trim();
  const signature = stage === 'vertex' ? 'void vertex(inout Vertex v)' : 'void surface(inout Surface s)';
  if (text === undefined) return `${label} does not compile: it must have ${signature}, with every brace closed`;
  return `${label} does not compile at line ${line + 1}, "${text}": ${cause}`;
}

/** The program for a material's functions, or a message that says why they do not compile. */
export function compile(vertex: StageCode | null, fragment: StageCode | null, types: UniformTypes): Program | string {
  const code = {
    vertex: declarationsFor('vertex', vertex, types),
    fragment: declarationsFor('fragment', fragment, types),
  };
  const text = `${code.vertex}\0${code.fragment}`;
  let result = results.get(text);
  if (!result) {
    const gl = pageRenderer()?.three.getContext();
    result = (gl && errorIn(gl, code)) ?? { ...code, key: `program ${++programCount}` };
    if (results.size >= MAX_REMEMBERED) results.clear();
    if (!gl?.isContextLost()) results.set(text, result);
  }
  return 'key' in result ? result : describe(result, result.stage && { vertex, fragment }[result.stage]);
}
