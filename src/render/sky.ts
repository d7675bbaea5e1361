import { BufferGeometry, Color, Float32BufferAttribute, Mesh, ShaderMaterial, type Object3D } from 'three';
import { rgba } from '../core/color.js';

const DAY = { above: new Color('#4f9fe6'), horizon: new Color('#dcebf5'), below: new Color('#8cbfe6') };
const NIGHT = { above: new Color('#070b1c'), horizon: new Color('#1f2947'), below: new Color('#0b1022') };
const BANDS = ['above', 'horizon', 'below'] as const;

// An orthographic camera has one direction for all its pixels, so it is given the sky of a narrow lens.
const VERTEX = /* glsl */ `
  varying vec3 ray;
  void main() {
    vec2 slope = isOrthographic
      ? position.xy * vec2(0.0, 0.3)
      : (position.xy + projectionMatrix[2].xy) / vec2(projectionMatrix[0].x, projectionMatrix[1].y);
    ray = vec3(slope, -1.0) * mat3(viewMatrix);
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }
`;

const FRAGMENT = /* glsl */ `
  #include <common>
  #include <dithering_pars_fragment>
  uniform vec3 above, horizon, below;
  varying vec3 ray;
  void main() {
    float height = normalize(ray).y;
    float depth = height > 0.0 ? height * 5.5 : -height * 3.5;
    // Mixed as the eye sees it: in linear light, the way from blue to white leads through lilac.
    vec3 root = mix(sqrt(horizon), sqrt(height > 0.0 ? above : below), 1.0 - exp(-depth * depth / (depth + 0.3)));
    gl_FragColor = vec4(root * root, 1.0);
    #include <colorspace_fragment>
    #include <dithering_fragment>
  }
`;

/** Under this lightness, white text reads better than black. */
const DARK_BELOW = 0.45;

/** Whether what is behind the HUD is dark: the `background`, or without one the sky. */
export function isDark(background: string | null, daylight: number): boolean {
  if (!background) return daylight < DARK_BELOW;
  const [red, green, blue, alpha] = rgba(background);
  return alpha > 0.5 && 0.3 * red + 0.6 * green + 0.1 * blue < DARK_BELOW;
}

/** What is behind a stage that has no `background`: a gradient that keeps its horizon level with the world's. */
export class Sky {
  readonly #colors = { above: { value: new Color() }, horizon: { value: new Color() }, below: { value: new Color() } };
  readonly #mesh = new Mesh(
    new BufferGeometry().setAttribute('position', new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3)),
    new ShaderMaterial({
      uniforms: this.#colors,
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      dithering: true,
      toneMapped: false,
      depthTest: false,
      depthWrite: false,
    }),
  );

  constructor(scene: Object3D) {
    this.#mesh.frustumCulled = false;
    this.#mesh.renderOrder = Number.MIN_SAFE_INTEGER;
    this.#mesh.raycast = () => undefined;
    scene.add(this.#mesh);
  }

  /** @param daylight - From 0, night, to 1. */
  show(visible: boolean, daylight: number): void {
    this.#mesh.visible = visible;
    for (const band of BANDS) this.#colors[band].value.lerpColors(NIGHT[band], DAY[band], daylight * daylight);
  }

  dispose(): void {
    this.#mesh.geometry.dispose();
    this.#mesh.material.dispose();
  }
}
