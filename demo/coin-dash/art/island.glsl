// Grass on high ground and sand below it, with a wavy edge between them.
void surface(inout Surface s) {
  vec3 p = s.worldPosition;
  float patches = sin(p.x * 0.9 + 2.0 * sin(p.z * 0.5)) * sin(p.z * 0.8 + 2.0 * sin(p.x * 0.4));
  vec3 grass = mix(vec3(0.16, 0.5, 0.08), vec3(0.24, 0.6, 0.1), smoothstep(0.0, 0.3, patches));
  vec3 sand = mix(vec3(0.72, 0.52, 0.26), vec3(0.95, 0.78, 0.46), smoothstep(-0.7, -0.35, p.y));
  s.color = mix(sand, grass, smoothstep(-0.075, -0.065, p.y + 0.04 * patches));
}
