// Dark arrows that point up the ramp, along −Z.
void surface(inout Surface s) {
  float along = (s.worldPosition.z - 3.5 * abs(s.uv.x - 0.5)) / 2.8;
  s.color *= mix(1.0, 0.04, clamp((abs(fract(along) - 0.5) - 0.3) / max(fwidth(along), 1e-5) + 0.5, 0.0, 1.0));
}
