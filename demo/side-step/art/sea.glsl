// Crests in square pixels, to match the sprites. They drift, and fade with distance.
void surface(inout Surface s) {
  vec2 p = floor(s.worldPosition.xz * vec2(6.0, 3.0)) / vec2(6.0, 3.0);
  float wave = sin(p.y * 2.3 + 1.4 * sin(p.x * 0.9 + time)) * sin(p.x * 0.7 + p.y * 1.7 - 0.6 * time);
  float near = smoothstep(-45.0, 0.0, p.y);
  s.color = mix(s.color * (1.0 - 0.14 * near * step(wave, -0.3)), vec3(1.0), 0.35 * near * step(0.8, wave));
}
