const { MeshBuilder } = HybridStage;

const stage = document.querySelector('hybrid-stage');
const prop = document.querySelector('destroyable-prop');
const [solid, wires] = document.querySelectorAll('mesh-shape');
const controls = document.querySelector('form').elements;

const SIDES = 16;
const WIRE = { width: 0.012, lift: 0.004 };

const mesh = MeshBuilder.shape('lathe', {
  profile: '2 0; 2 0.4; 1.6 0.5; 1.5 4; 2 4.5; 2 5; 1.6 5; 1.6 4.7',
  size: '4 5 4',
  sides: SIDES,
});

/** The point at a height on the wall, in the middle of one of its sides. */
function wall(side, y) {
  const turn = ((side + 0.5) / SIDES) * 2 * Math.PI;
  return [1.5 * Math.sin(turn), y, 1.5 * Math.cos(turn)];
}

function carve(faces) {
  mesh.extrudeFaces(faces, 0);
  mesh.scaleFaces(faces, 0.7);
  mesh.extrudeFaces(faces, -0.2);
  mesh.paintFaces(faces, '#2c3550');
}

// The tower is made with the same tools that the buttons give, so Undo takes it apart.
mesh.edit(() => {
  mesh.moveVertices(mesh.vertices.keys(), [0, 2.5, 0]);
  mesh.paintFaces(mesh.faces.keys(), '#efe3cb');
});
for (const share of [0.4, 0.6]) {
  const upright = mesh.nearestEdge(wall(0.5, 3)).toSorted((a, b) => mesh.vertices[a].y - mesh.vertices[b].y);
  mesh.loopCut(upright, share);
}
mesh.edit(() => {
  const battlements = mesh.facing([0, 1, 0]).filter((face) => mesh.centreOf(face).y > 4.9 && face % 2);
  mesh.paintFaces(battlements, '#d1553d');
  mesh.extrudeFaces(battlements, 0.5);
});
mesh.edit(() => {
  carve([0, 1].map((side) => mesh.nearestFace(wall(side, 1))));
  for (let side = 1; side < SIDES; side += 2) carve(mesh.nearestFace(wall(side, 2.6)));
});

/** A second mesh, built by hand: a thin strip inside each edge of each face. */
function outlines() {
  const strips = new MeshBuilder();
  mesh.faces.forEach(({ vertices }, face) => {
    const normal = mesh.normalOf(face);
    const lifted = (point) => [...'xyz'].map((axis) => point[axis] + normal[axis] * WIRE.lift);
    const corners = vertices.map((vertex) => strips.addVertex(lifted(mesh.vertices[vertex])));
    corners.forEach((from, i) => {
      const to = corners[(i + 1) % corners.length];
      const [x, y, z] = [...'xyz'].map((axis) => strips.vertices[to][axis] - strips.vertices[from][axis]);
      const inward = [normal.y * z - normal.z * y, normal.z * x - normal.x * z, normal.x * y - normal.y * x];
      const scale = WIRE.width / (Math.hypot(...inward) || 1);
      const inner = [to, from].map((corner) => strips.addVertex(strips.vertices[corner]));
      strips.moveVertices(
        inner,
        inward.map((part) => part * scale),
      );
      strips.addFace([from, to, ...inner]);
    });
  });
  return strips.toGeometry(0);
}

function show() {
  prop.repair();
  solid.geometry = mesh.toGeometry(0);
  wires.geometry = outlines();
  wires.show();
  controls.undo.disabled = !mesh.canUndo;
  controls.redo.disabled = !mesh.canRedo;
  controls.smash.textContent = 'Smash';
  document.querySelector('output').value = `${mesh.faces.length} faces, ${solid.geometry.index.count / 3} triangles`;
}

const TOOLS = {
  extrude: (point) => mesh.extrudeFaces(mesh.nearestFace(point), 0.6),
  carve: (point) => carve(mesh.nearestFace(point)),
  cut: (point) => mesh.loopCut(mesh.nearestEdge(point)),
  paint: (point) => mesh.paintFaces(mesh.nearestFace(point), '#3b82c4'),
};

solid.addEventListener('click', ({ point }) => {
  mesh.edit(() => TOOLS[controls.tool.value](point));
  show();
});

controls.undo.onclick = () => mesh.undo() && show();
controls.redo.onclick = () => mesh.redo() && show();
controls.simplify.onclick = async () => {
  stage.inert = true;
  await mesh.simplify(0.6, 0.04).finally(() => (stage.inert = false));
  show();
};
controls.balls.onclick = () => {
  for (let i = 0; i < 12; i++) document.querySelector('prefab-spawner').spawn();
};
controls.smash.onclick = () => {
  if (prop.broken) return show();
  prop.break([0, 1, 0]);
  wires.hide();
  controls.smash.textContent = 'Mend';
};

show();
