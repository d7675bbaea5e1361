// Multiplies a model's own colours by the material's `data-tint`, so that one set of models serves every level.
void surface(inout Surface s) {
  s.color *= tint;
}
