// uv.x goes from 0 to 1 across the road, and uv.y counts road widths along it.

/** 1 within `size` of 0, with an edge one pixel soft. */
float near(float value, float size) {
  return clamp((size - abs(value)) / max(fwidth(value), 1e-5) + 0.5, 0.0, 1.0) * min(1.0, 2.0 * size / max(fwidth(value), 1e-5));
}

/** Equal stripes of 1 and 0, which blur to a half in the distance. */
float stripes(float value) {
  return clamp((abs(fract(value) - 0.5) - 0.25) / max(fwidth(value), 1e-5) + 0.5, 0.0, 1.0);
}

void surface(inout Surface s) {
  const vec3 white = vec3(0.85);
  float across = s.uv.x - 0.5;
  // Tyres have darkened two lanes.
  s.color *= 1.0 - 0.08 * cos(4.0 * PI * across + PI) + 0.03 * sin(9.0 * s.uv.y + 14.0 * across) * sin(3.7 * s.uv.y);
  s.color = mix(s.color, white, near(across, 0.008) * stripes(1.5 * s.uv.y));
  s.color = mix(s.color, mix(white, vec3(0.75, 0.05, 0.03), stripes(3.0 * s.uv.y)), 1.0 - near(across, 0.45));
  float checks = abs(stripes(8.0 * across + 0.25) - stripes(8.0 * s.uv.y + 0.25));
  s.color = mix(s.color, vec3(0.02 + 0.85 * checks), near(s.uv.y - 0.094, 0.094));
}
