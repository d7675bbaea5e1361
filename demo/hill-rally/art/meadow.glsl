// Lighter and darker patches, so that the land is not one flat colour.

float speck(vec2 cell) {
  vec3 p = fract(cell.xyx * 0.1031);
  p += dot(p, p.yzx + 33.33);
  return fract((p.x + p.y) * p.z);
}

/** From 0 to 1, changing over about one unit. */
float patches(vec2 at) {
  vec2 cell = floor(at);
  vec2 t = smoothstep(0.0, 1.0, fract(at));
  return mix(
    mix(speck(cell), speck(cell + vec2(1, 0)), t.x),
    mix(speck(cell + vec2(0, 1)), speck(cell + vec2(1, 1)), t.x),
    t.y
  );
}

void surface(inout Surface s) {
  vec2 at = s.worldPosition.xz;
  float wide = smoothstep(0.25, 0.75, 0.7 * patches(at / 23.0) + 0.3 * patches(at.yx / 5.0));
  // Snow and rock keep their hue.
  float green = saturate(4.0 * (s.color.g - s.color.b));
  s.color *= mix(vec3(1.0), mix(vec3(0.68, 0.82, 0.85), vec3(1.2, 1.04, 0.9), wide), green);
}
