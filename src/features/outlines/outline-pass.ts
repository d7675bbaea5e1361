import { Matrix4, Mesh, PlaneGeometry, ShaderMaterial, Vector2, Vector4, WebGLRenderTarget } from 'three';
import type { WebGLRenderer } from 'three';
import { SCREEN_VERTEX, ScreenPass } from '../../render/renderer/screen-pass.js';
import type { View } from '../../render/renderer/view.js';
import { READ_TABLE, SilhouetteMask, type Silhouettes } from './silhouette-mask.js';

/** An outline is drawn this many times its width nearer than its silhouette, so that the floor does not hide it. */
const LIFT = 5;

/** Where pixels are large enough to show steps, the mask has twice as many each way, up to this size of picture. */
const SMOOTHED = { belowPixelRatio: 1.5, mostPixels: 1280 * 800 };

// The search for the nearest silhouette is split in two, so its cost grows with the width and not with its square.
// This half finds it along each row, and keeps its mark and its offset.
const SEARCH_ROWS = /* glsl */ `
  ${READ_TABLE}
  uniform sampler2D mask;
  uniform int reach;
  uniform ivec2 size;
  void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    int own = numberOf(texelFetch(mask, here, 0));
    float best = 1e3;
    gl_FragColor = vec4(0.0);
    for (int x = -reach; x <= reach; x++) {
      vec4 mark = texelFetch(mask, ivec2(clamp(here.x + x, 0, size.x - 1), here.y), 0);
      float gap = float(abs(x)) - widthOf(mark);
      if (numberOf(mark) == 0 || numberOf(mark) == own || gap >= best) continue;
      best = gap;
      gl_FragColor = vec4(mark.rgb, float(x + 128) / 255.0);
    }
  }
`;

// This half searches the column. It gives the outline its silhouette's depth, so that nearer things hide both.
const FRAGMENT = /* glsl */ `
  ${READ_TABLE}
  uniform sampler2D mask, rows;
  uniform highp sampler2D depths;
  uniform int reach;
  uniform ivec2 size;
  uniform float detail;
  uniform mat4 project, unproject;
  varying vec2 place;

  int own;
  float ownDepth, cover = 0.0, depth = 1.0;
  vec2 centre;
  vec4 found;

  void consider(vec4 mark, ivec2 here, ivec2 offset) {
    if (numberOf(mark) == 0 || numberOf(mark) == own) return;
    float share = min(1.0, (widthOf(mark) + 0.5 - distance(vec2(offset), centre)) / detail + 0.5);
    if (share <= 0.0) return;
    float its = texelFetch(depths, here + offset, 0).r;
    if (its > ownDepth || share < cover || (share == cover && its >= depth)) return;
    cover = share;
    depth = its;
    found = mark;
  }

  // A depth, moved toward the eye by the size that so many pixels have there.
  float lifted(float depth, float pixels) {
    vec4 point = unproject * vec4(0.0, 0.0, depth * 2.0 - 1.0, 1.0);
    float pixel = 2.0 / (point.w * project[1][1] * float(size.y));
    vec4 moved = project * vec4(0.0, 0.0, point.z / point.w + pixels * pixel, 1.0);
    return moved.w > 0.0 ? max(0.0, moved.z / moved.w * 0.5 + 0.5) : 0.0;
  }

  void main() {
    ivec2 here = ivec2(place * vec2(size) - 0.25);
    centre = place * vec2(size) - vec2(here) - 0.5;
    vec4 ownMark = texelFetch(mask, here, 0);
    own = numberOf(ownMark);
    ownDepth = texelFetch(depths, here, 0).r;
    bool onEdge = false;
    for (int y = max(-reach, -here.y); y <= min(reach, size.y - 1 - here.y); y++) {
      vec4 mark = texelFetch(mask, here + ivec2(0, y), 0), beside = texelFetch(rows, here + ivec2(0, y), 0);
      consider(mark, here, ivec2(0, y));
      consider(beside, here, ivec2(int(beside.a * 255.0 + 0.5) - 128, y));
    }
    if (cover > 0.0) gl_FragDepth = lifted(depth, ${LIFT}.0 * (widthOf(found) + 1.0));
    else {
      if (own == 0) discard;
      // The scene is antialiased and the mask is not. The outline goes behind the last pixel, to fill its uncovered samples.
      for (int i = 0; i < 4; i++) {
        ivec2 beside = clamp(here + int(detail) * ivec2(i - 1, i - 2) * ivec2(1 - i % 2, i % 2), ivec2(0), size - 1);
        onEdge = onEdge || numberOf(texelFetch(mask, beside, 0)) == 0;
      }
      if (!onEdge) discard;
      cover = 1.0;
      found = ownMark;
      gl_FragDepth = lifted(ownDepth, -1.0);
    }
    gl_FragColor = outlineEntry(numberOf(found));
    gl_FragColor.a *= cover;
  }
`;

const viewport = new Vector4();

/** A rectangle over the whole picture, drawn last in the scene, that shows the pixels near each silhouette. */
export class OutlinePass {
  readonly #view: View;
  readonly #mask = new SilhouetteMask();
  readonly #search = new ScreenPass(SEARCH_ROWS);
  readonly #rows = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  readonly #uniforms = {
    outlineTable: this.#mask.table,
    mask: { value: this.#mask.target.texture },
    depths: { value: this.#mask.target.depthTexture },
    rows: { value: this.#rows.texture },
    reach: { value: 0 },
    detail: { value: 1 },
    size: { value: new Vector2() },
    project: { value: new Matrix4() },
    unproject: { value: new Matrix4() },
  };
  readonly #quad = new Mesh(
    new PlaneGeometry(2, 2),
    new ShaderMaterial({
      uniforms: this.#uniforms,
      vertexShader: SCREEN_VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      depthWrite: false,
      toneMapped: false,
    }),
  );

  constructor(view: View, silhouettes: () => Silhouettes) {
    this.#view = view;
    Object.assign(this.#quad, { frustumCulled: false, renderOrder: Number.MAX_SAFE_INTEGER });
    this.#quad.onBeforeRender = (three) => this.#prepare(three, silhouettes());
    view.scene.add(this.#quad);
  }

  dispose(): void {
    const { geometry, material } = this.#quad.removeFromParent();
    for (const owned of [this.#mask, this.#search, this.#rows, geometry, material]) owned.dispose();
  }

  #prepare(three: WebGLRenderer, silhouettes: Silhouettes): void {
    const { eye, pane, panes, height: cssHeight } = this.#view;
    const picture = three.getRenderTarget();
    const { width: across, height: up } = three.getCurrentViewport(viewport);
    const pixelRatio = up / (cssHeight * pane.viewport.height);
    const isSmoothed =
      picture?.samples !== 0 && pixelRatio < SMOOTHED.belowPixelRatio && across * up <= SMOOTHED.mostPixels;
    const detail = (this.#uniforms.detail.value = isSmoothed ? 2 : 1);
    const [width, height] = [across * detail, up * detail];
    const { target } = this.#mask;
    const size = this.#uniforms.size.value.set(width, height);
    // Resizing is slow, so the panes of a split screen share targets that only grow.
    const kept = panes.length > 1 ? target : size;
    for (const each of [this.#rows, target]) {
      each.setSize(Math.max(width, kept.width), Math.max(height, kept.height));
      each.viewport.set(0, 0, width, height);
    }
    const reach = Math.ceil(this.#mask.draw(three, eye, silhouettes, pixelRatio * detail)) + 2 * (detail - 1);
    this.#search.run(three, this.#rows, { mask: target.texture, reach, size });
    three.setRenderTarget(picture);
    this.#uniforms.reach.value = reach;
    this.#uniforms.project.value = eye.projectionMatrix;
    this.#uniforms.unproject.value = eye.projectionMatrixInverse;
  }
}
