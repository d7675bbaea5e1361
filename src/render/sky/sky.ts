import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  Mesh,
  ShaderMaterial,
  type Material,
  type Object3D,
} from 'three';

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
    // Mix in roughly perceptual space. In linear light, a gradient from blue to white passes through lilac.
    vec3 root = mix(sqrt(horizon), sqrt(height > 0.0 ? above : below), 1.0 - exp(-depth * depth / (depth + 0.3)));
    gl_FragColor = vec4(root * root, 1.0);
    #include <colorspace_fragment>
    #include <dithering_fragment>
  }
`;

/** Options common to all sky materials. */
export const BEHIND_ALL = { vertexShader: VERTEX, dithering: true, depthTest: false, depthWrite: false };

/** What is drawn behind a stage: a gradient that keeps its horizon level with the world's, or a picture. */
export class Sky {
  readonly colors = { above: new Color(), horizon: new Color(), below: new Color() };
  readonly gradient = new ShaderMaterial({
    ...BEHIND_ALL,
    uniforms: Object.fromEntries(BANDS.map((band) => [band, { value: this.colors[band] }])),
    fragmentShader: FRAGMENT,
    toneMapped: false,
  });
  readonly #mesh: Mesh = new Mesh(
    new BufferGeometry().setAttribute('position', new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3)),
    this.gradient,
  );

  constructor(scene: Object3D) {
    this.#mesh.frustumCulled = false;
    this.#mesh.renderOrder = Number.MIN_SAFE_INTEGER;
    this.#mesh.raycast = () => undefined;
    scene.add(this.#mesh);
  }

  /** Sets the gradient's colours for a time of day, from 0, night, to 1. */
  setDay(daylight: number): void {
    for (const band of BANDS) this.colors[band].lerpColors(NIGHT[band], DAY[band], daylight * daylight);
  }

  show(material: Material | null): void {
    this.#mesh.visible = material !== null;
    this.#mesh.material = material ?? this.gradient;
  }

  dispose(): void {
    this.#mesh.geometry.dispose();
    this.gradient.dispose();
  }
}
