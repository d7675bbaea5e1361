// Shows each fault that src/physics/rapier works around, in bare Rapier, and that the workaround avoids it.
// After an upgrade, a failure that says "fixed" means that the workaround can go. Any other means that it must change.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import plain from '@dimforge/rapier3d-compat';
import simd from '@dimforge/rapier3d-simd-compat';
import { build } from 'esbuild';
import { ROOT } from '../../scripts/project.mjs';

const MODULES = [
  'collider-queries',
  'collider-triangles',
  'collision-groups',
  'hulls/hulls',
  'workarounds/ccd-cache',
  'workarounds/collider-slots',
  'workarounds/degenerate-hulls',
  'workarounds/kinematic-jitter',
  'workarounds/locked-axes',
  'workarounds/mesh-mass',
  'workarounds/panics',
  'workarounds/raw-reads',
  'workarounds/size-limits',
  'workarounds/speed-cap',
];
const contents = MODULES.map((name) => `export * from './src/physics/rapier/${name}.ts';`).join('\n');
const bundle = await build({ stdin: { contents, resolveDir: ROOT }, bundle: true, format: 'esm', write: false });
const kit = await import(`data:text/javascript;base64,${Buffer.from(bundle.outputFiles[0].text).toString('base64')}`);
await Promise.all([simd.init(), plain.init()]);

const FIXED = 'Rapier seems to have fixed this fault, so its workaround may be needless.';
const NO_ROTATION = { x: 0, y: 0, z: 0, w: 1 };
const vec = (x = 0, y = 0, z = 0) => ({ x, y, z });
const range = (length) => Array.from({ length }, (_, i) => i);

function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

function step(world, count = 1) {
  for (let i = 0; i < count; i++) world.step();
}

/** The corners of a cylinder of radius 1 and height 1. */
function cylinderPoints(sides) {
  const angles = range(sides).map((i) => (2 * Math.PI * i) / sides);
  return Float32Array.from(
    angles.flatMap((angle) => [-0.5, 0.5].flatMap((y) => [Math.cos(angle), y, Math.sin(angle)])),
  );
}

for (const [name, rapier] of Object.entries({ simd, plain })) {
  const { ColliderDesc, RigidBodyDesc, World } = rapier;
  const cube = (half = 0.5) => ColliderDesc.cuboid(half, half, half);
  const emptySpace = () => new World(vec());
  const add = (world, type, collider, x = 0, y = 0) => {
    const body = world.createRigidBody(RigidBodyDesc[type]().setTranslation(x, y, 0));
    world.createCollider(collider, body);
    return body;
  };
  const withGround = (width = 100) => {
    const world = new World(vec(0, -9.81));
    const ground = add(world, 'fixed', ColliderDesc.cuboid(width / 2, 0.5, width / 2), 0, -0.5).collider(0);
    return { world, ground };
  };
  const withSleepingBall = () => {
    const { world } = withGround();
    const ball = add(world, 'dynamic', ColliderDesc.ball(0.5), 0, 0.5);
    step(world, 200);
    assert.ok(ball.isSleeping());
    return { world, ball };
  };

  describe(`Rapier's ${name} build`, () => {
    describe('speed-cap.ts, ccd-overlap.ts, substeps.ts, coasting.ts, sweeps.ts and joint-keeper.ts', () => {
      function launched(velocity, spin = vec(), world = emptySpace()) {
        const body = add(world, 'dynamic', cube(0.05));
        body.setLinvel(velocity, true);
        body.setAngvel(spin, true);
        return { world, body };
      }

      it('caps speed at 400 m/s, unless the cap is raised, which changes nothing else and outlasts a snapshot', () => {
        const capped = launched(vec(900));
        step(capped.world);
        assert.equal(capped.body.linvel().x, 400, FIXED);
        const [plainBytes, raised] = [emptySpace().takeSnapshot(), emptySpace()];
        kit.raiseSpeedCap(rapier, raised);
        assert.ok(raised.takeSnapshot().filter((byte, i) => byte !== plainBytes[i]).length <= 4);
        const { world, body } = launched(vec(900), vec(), World.restoreSnapshot(raised.takeSnapshot()));
        step(world);
        assert.equal(body.linvel().x, 900);
      });

      it('lets a fast ball sink into a wall, unless it starts with a gap', () => {
        const depthFrom = (x) => {
          const world = emptySpace();
          add(world, 'fixed', cube(), 0.5);
          const ball = add(world, 'dynamic', ColliderDesc.ball(0.025), x - 0.025);
          ball.setLinvel(vec(390), true);
          step(world, 2);
          return ball.translation().x + 0.025;
        };
        assert.ok(depthFrom(-3) > 0.03, FIXED);
        assertNear(depthFrom(-0.002), 0, 0.001);
      });

      it('caps a turn at 45° a step', () => {
        const { world, body } = launched(vec(), vec(100));
        step(world);
        assert.ok(Math.abs(body.angvel().x / 60 - Math.PI / 4) < 1e-4, FIXED);
      });

      it('stops a body that drifts at 9 cm/s', () => {
        const { world, body } = launched(vec(0.09));
        step(world, 40);
        assert.ok(body.isSleeping(), FIXED);
      });

      it('lets two bodies with CCD pass through each other', () => {
        const { world, body } = launched(vec(60));
        for (const each of [body, add(world, 'dynamic', cube(0.05), 2.5)]) each.enableCcd(true);
        step(world, 5);
        assert.equal(body.linvel().x, 60, FIXED);
      });

      it('ignores hinge limits that span more than a turn', () => {
        const { world, body } = launched(vec(), vec(5));
        const hinge = rapier.JointData.revolute(vec(), vec(), vec(1));
        world.createImpulseJoint(hinge, world.createRigidBody(RigidBodyDesc.fixed()), body, true).setLimits(-4, 4);
        step(world, 120);
        assert.ok(body.angvel().x > 4.9, FIXED);
      });
    });

    describe('ccd-cache.ts', () => {
      /** One body falls fast and fills the cache. The level changes once it rests, and then a second body falls. */
      function heightAfterFall(changeLevel, reset) {
        const { world } = withGround();
        const shelf = add(world, 'fixed', cube(), 3, 9);
        add(world, 'dynamic', cube(0.1), 5, 5);
        const body = add(world, 'dynamic', cube(0.1), 3, 40);
        body.setGravityScale(0, false);
        step(world, 200);
        changeLevel(world, shelf);
        if (reset) kit.resetCcdCache(rapier, world);
        body.setGravityScale(1, true);
        body.wakeUp();
        step(world, 240);
        return body.translation().y;
      }

      it('lets a fast body tunnel through a collider that was added while nothing was fast', () => {
        const tunnelled = (reset) =>
          [12, 12.1, 12.2, 12.3].filter((y) => {
            const addFloor = (world) => add(world, 'fixed', ColliderDesc.cuboid(1, 0.01, 1), 3, y);
            return heightAfterFall(addFloor, reset) < y;
          });
        assert.notDeepEqual(tunnelled(false), [], FIXED);
        assert.deepEqual(tunnelled(true), []);
      });

      it('panics on a collider that was removed while nothing was fast', () => {
        const removeShelf = (world, shelf) => world.removeRigidBody(shelf);
        assert.throws(() => heightAfterFall(removeShelf, false), kit.isPanic, FIXED);
        assertNear(heightAfterFall(removeShelf, true), 0.1, 0.01);
      });
    });

    it('collider-slots.ts: leaks broad-phase pairs when a slot is reused before the next step', () => {
      function snapshotGrowth(reserve) {
        const world = emptySpace();
        const slots = new kit.ColliderSlots(rapier, world);
        for (const i of range(10)) add(world, 'fixed', cube(), 3 * i);
        let body = add(world, 'dynamic', cube());
        const sizes = range(100).map((i) => {
          world.removeRigidBody(body);
          if (reserve) slots.reserve(1);
          body = add(world, 'dynamic', cube(), 3 * (i % 10), 0.9);
          slots.release();
          step(world);
          return world.takeSnapshot().length;
        });
        return sizes[99] - sizes[19];
      }
      assert.ok(snapshotGrowth(false) > 1000, FIXED);
      assert.equal(snapshotGrowth(true), 0);
    });

    it('sleeping-overlaps.ts: never solves a contact that begins between a fixed body and a sleeping one', () => {
      function distancePushed(wakeFirst) {
        const { world, ball } = withSleepingBall();
        add(world, 'fixed', cube(), 0.3, 0.5);
        if (wakeFirst) ball.wakeUp();
        step(world);
        ball.wakeUp();
        step(world, 120);
        return -ball.translation().x;
      }
      assert.ok(distancePushed(false) < 0.01, FIXED);
      assertNear(distancePushed(true), 0.7, 0.02);
    });

    it('unindexed-queries.ts: misses a new or teleported collider in scene queries until the next step', () => {
      const world = emptySpace();
      const body = add(world, 'fixed', cube());
      for (const x of [0, 9]) {
        body.setTranslation(vec(x), true);
        world.propagateModifiedBodyPositionsToColliders();
        const ray = new rapier.Ray(vec(x, 5), vec(0, -1));
        const query = () => {
          let near = 0;
          world.collidersWithAabbIntersectingAabb(vec(x), vec(1, 1, 1), () => ++near > 0);
          return [world.castRayAndGetNormal(ray, 99, true)?.timeOfImpact, near];
        };
        assert.deepEqual(query(), [undefined, 0], FIXED);
        assert.equal(body.collider(0).castRayAndGetNormal(ray, 99, true).timeOfImpact, 4.5);
        step(world);
        assert.deepEqual(query(), [4.5, 1]);
      }
    });

    it('locked-axes.ts: applies a velocity that is set along a locked axis', () => {
      const free = [false, true, true];
      function motion(filter) {
        const world = emptySpace();
        const body = add(world, 'dynamic', cube());
        body.setEnabledTranslations(...free, true);
        body.setEnabledRotations(...free, true);
        body.setLinvel(filter(vec(1, 1), free), true);
        body.setAngvel(filter(vec(1), free), true);
        step(world, 60);
        return [body.translation().x, body.rotation().x, body.translation().y].map((value) => Math.abs(value) > 1e-6);
      }
      assert.deepEqual(
        motion((velocity) => velocity),
        [true, true, true],
        FIXED,
      );
      assert.deepEqual(motion(kit.zeroLockedAxes), [false, false, true]);
    });

    it('kinematic-jitter.ts: keeps a body awake under a kinematic body that barely moves', () => {
      function sleeps(jitter) {
        const { world } = withGround();
        const crate = add(world, 'dynamic', cube(), 0, 0.5);
        const character = add(world, 'kinematicPositionBased', ColliderDesc.capsule(0.5, 0.4), 0, 1.91);
        for (const i of range(300)) {
          if (jitter) character.setTranslation(vec((i % 2) * jitter, 1.91), true);
          step(world);
        }
        return crate.isSleeping();
      }
      assert.equal(sleeps(kit.MIN_KINEMATIC_MOVE / 100), false, FIXED);
      assert.equal(sleeps(0), true);
    });

    describe('degenerate-hulls.ts', () => {
      it('throws for collinear points, and the world stays usable', () => {
        const { world } = withGround();
        const create = () =>
          world.createCollider(ColliderDesc.convexHull(Float32Array.of(0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0)));
        assert.throws(create, (error) => !kit.isPanic(error), FIXED);
        assert.equal(kit.tryCreateCollider(create), null);
        step(world);
        assert.equal(world.colliders.len(), 1);
      });

      it('accepts coplanar points, and builds a hull with no volume', () => {
        const square = [0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1];
        const hull = (points) =>
          kit.tryCreateCollider(() => emptySpace().createCollider(ColliderDesc.convexHull(Float32Array.from(points))));
        assert.equal(hull(square)?.volume(), 0, FIXED);
        assert.equal(kit.hasVolume(hull(square), 1), false);
        assert.equal(kit.hasVolume(hull([...square, 0, 1, 0]), 1), true);
      });
    });

    it('mesh-mass.ts: gives an open mesh no inertia', () => {
      const triangle = ColliderDesc.trimesh(Float32Array.of(-1, 0, -1, 0, 0, 1, 1, 0, -1), Uint32Array.of(0, 1, 2));
      const body = add(emptySpace(), 'dynamic', triangle);
      body.collider(0).setMass(6);
      body.recomputeMassPropertiesFromColliders();
      assert.deepEqual({ ...body.principalInertia() }, vec(), FIXED);
      kit.setMeshMass(body.collider(0), 6, { position: vec(), size: vec(2, 2, 2) });
      body.recomputeMassPropertiesFromColliders();
      for (const moment of Object.values(body.principalInertia())) assertNear(moment, 4, 1e-4);
    });

    describe('size-limits.ts', () => {
      it('gives a box with a side of 0 no inertia', () => {
        const inertia = (side) =>
          add(emptySpace(), 'dynamic', ColliderDesc.cuboid(0.5, side / 2, 0.5).setMass(1)).principalInertia().y;
        assert.equal(inertia(0), 0, FIXED);
        for (const side of [kit.MIN_SIDE, kit.FLAT_THICKNESS]) assertNear(inertia(side), 1 / 6, 1e-4);
      });

      it('simulates the shortest rope', () => {
        const world = new World(vec(0, -9.81));
        const [post, body] = [world.createRigidBody(RigidBodyDesc.fixed()), add(world, 'dynamic', cube())];
        world.createImpulseJoint(rapier.JointData.rope(kit.MIN_ROPE_LENGTH, vec(), vec()), post, body, true);
        step(world, 60);
        assertNear(body.translation().y, -kit.MIN_ROPE_LENGTH, 1e-4);
      });

      it('searches from the shortest segment, and casts the longest ray', () => {
        const cylinder = emptySpace().createCollider(ColliderDesc.cylinder(0.5, 0.5));
        assertNear(kit.nearestToSegment({ rapier }, cylinder, vec(0, 1), 0, 1).distance, 0.5, 2e-4);
        assertNear(kit.castDown({ rapier }, cylinder, vec(0, 5), kit.MAX_RAY_DISTANCE).timeOfImpact, 4.5, 1e-3);
      });
    });

    it('panics.ts: can neither step nor free a world after a panic', () => {
      const world = emptySpace();
      const body = add(world, 'dynamic', cube());
      world.removeRigidBody(body);
      assert.throws(() => body.setLinvel(vec(1), true), kit.isPanic, FIXED);
      assert.throws(() => world.step(), Error, FIXED);
      const free = world.free.bind(world);
      let failure = null;
      world.free = () => {
        try {
          free();
        } catch (error) {
          throw (failure = error);
        }
      };
      kit.freeWorld(world, new rapier.EventQueue(true));
      assert.ok(failure, FIXED);
    });

    describe('raw-reads.ts', () => {
      it('gives the same values from the raw body set as from the public getters', () => {
        const world = new World(vec(0, -9.81));
        const body = add(world, 'dynamic', cube(), 1, 2);
        body.setLinvel(vec(3, 4, 5), true);
        body.setAngvel(vec(6, 7, 8), true);
        step(world, 3);
        kit.readout.read(world, body.handle);
        const { position, rotation, velocity, spin } = kit.readout;
        assert.deepEqual(
          [position, rotation, velocity, spin].map((array) => [...array]),
          [body.translation(), body.rotation(), body.linvel(), body.angvel()].map(({ x, y, z, w }) =>
            w === undefined ? [x, y, z] : [x, y, z, w],
          ),
        );
      });

      it("keeps a body's slot in the low 32 bits of its handle", () => {
        const world = emptySpace();
        const bodies = range(3).map(() => add(world, 'dynamic', cube()));
        world.removeRigidBody(bodies[1]);
        bodies.push(add(world, 'dynamic', cube()));
        assert.deepEqual(
          bodies.map(({ handle }) => kit.slotOf(handle)),
          [0, 1, 2, 1],
        );
        assert.notEqual(bodies[3].handle, bodies[1].handle);
      });
    });

    describe('world.ts', () => {
      it('does not wake a body when gravity changes', () => {
        const { world, ball } = withSleepingBall();
        world.gravity = vec(0, 5);
        step(world, 60);
        assert.ok(ball.isSleeping(), FIXED);
        ball.wakeUp();
        step(world, 60);
        assert.ok(ball.translation().y > 2);
      });

      it('rounds gravity to 32 bits in a snapshot', () => {
        const { gravity } = World.restoreSnapshot(withGround().world.takeSnapshot());
        assert.equal(gravity.y, Math.fround(-9.81), FIXED);
      });

      it("does not update a body's mass or its colliders' poses before the next step unless asked to", () => {
        const world = emptySpace();
        const body = add(world, 'dynamic', cube());
        body.collider(0).setMass(5);
        body.setTranslation(vec(9), true);
        const state = () => [body.mass(), body.collider(0).translation().x];
        assert.deepEqual(state(), [1, 0], FIXED);
        body.recomputeMassPropertiesFromColliders();
        world.propagateModifiedBodyPositionsToColliders();
        assert.deepEqual(state(), [5, 9]);
      });
    });

    describe('hulls/', () => {
      it('computes a hull only when it creates the collider', () => {
        const desc = ColliderDesc.convexHull(Float32Array.of(...cylinderPoints(8), 0, 0, 0));
        assert.equal(desc.shape.vertices.length / 3, 17, FIXED);
        assert.equal(kit.hullsOf(rapier, 'hull', [desc.shape.vertices])[0].points.length / 3, 16);
      });

      it('gives the hull of a cylinder with 240 sides no volume', () => {
        const volume = (points) => emptySpace().createCollider(ColliderDesc.convexHull(points)).volume();
        assert.ok(volume(cylinderPoints(240)) < 0.01, FIXED);
        assertNear(volume(cylinderPoints(100)), Math.PI, 0.01);
        assertNear(volume(kit.hullsOf(rapier, 'hull', [cylinderPoints(2000)])[0].points), Math.PI, 0.03);
      });
    });

    it('collider-triangles.ts: exposes the triangles of hulls, meshes and compounds, also after a restore', () => {
      const points = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1);
      const indices = Uint32Array.of(0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3);
      const parts = range(2).map(() => new rapier.ConvexPolyhedron(points, indices));
      const world = emptySpace();
      const handles = [
        cube(),
        ColliderDesc.convexHull(points),
        ColliderDesc.trimesh(points, indices),
        ColliderDesc.compound(parts, [vec(), vec()], [NO_ROTATION, NO_ROTATION]),
      ].map((desc) => world.createCollider(desc).handle);
      for (const raw of [world, World.restoreSnapshot(world.takeSnapshot())]) {
        const triangles = handles.map((handle) =>
          kit
            .trianglesOf({ geometryOf: (each) => raw.getCollider(each) }, handle)
            .map((part) => part.indices.length / 3),
        );
        assert.deepEqual(triangles, [[], [4], [4], [4, 4]]);
      }
    });

    it('collision-groups.ts: lets two colliders collide exactly when groupsCollide() says so', () => {
      const top = 1 << (kit.MAX_LAYERS - 1);
      const groups = [1, top].flatMap((layer) =>
        [1, top, kit.ALL_LAYERS].map((filter) => kit.packGroups(layer, filter)),
      );
      for (const a of groups) {
        for (const b of groups) {
          const world = emptySpace();
          add(world, 'fixed', cube().setCollisionGroups(a));
          const body = add(world, 'dynamic', cube().setCollisionGroups(b), 0, 0.5);
          step(world, 2);
          assert.equal(body.translation().y > 0.5, kit.groupsCollide(a, b));
        }
      }
    });

    describe("the kit's own character controller", () => {
      it("is needed because Rapier's stalls on level ground and sinks into a large box", () => {
        function walkInCircle(width) {
          const { world } = withGround(width);
          const capsule = world.createCollider(ColliderDesc.capsule(0.5, 0.4).setTranslation(0, 0.92, 0));
          const controller = world.createCharacterController(0.01);
          let [stalls, depth] = [0, 0];
          for (const i of range(400)) {
            step(world);
            controller.computeColliderMovement(capsule, vec(0.05 * Math.cos(i / 40), -0.003, 0.05 * Math.sin(i / 40)));
            const [move, from] = [controller.computedMovement(), capsule.translation()];
            capsule.setTranslation(vec(from.x + move.x, from.y + move.y, from.z + move.z));
            if (Math.hypot(move.x, move.z) < 0.045) stalls++;
            depth = Math.max(depth, 0.9 - from.y);
          }
          return { stalls, depth };
        }
        assert.ok(walkInCircle(10).stalls > 0, FIXED);
        assert.ok(walkInCircle(1000).depth > 0.05, FIXED);
      });

      it('casts rays at terrain by itself, because Rapier misses a height field between its cells', () => {
        const heights = new Float32Array(61 * 61).fill(4);
        const field = emptySpace().createCollider(ColliderDesc.heightfield(60, 60, heights, vec(60, 1, 60)));
        const hits = (x) => field.castRayAndGetNormal(new rapier.Ray(vec(x, 9, 0.3), vec(0, -1)), 99, true) !== null;
        assert.ok(range(25).every((x) => hits(x + 0.4)));
        assert.ok(!range(25).every(hits), FIXED);
      });

      it("searches from a capsule's segment, because Rapier misjudges a capsule's distance to a large box", () => {
        const { ground } = withGround(1000);
        const worstError = (gapAt) =>
          Math.max(
            ...range(500).map((i) => {
              const gap = 0.1 * Math.sin(i) ** 2;
              return Math.abs(gapAt(vec(4 * Math.sin(3 * i), 0.9 + gap, 4 * Math.sin(7 * i))) - gap);
            }),
          );
        const capsule = new rapier.Capsule(0.5, 0.4);
        assert.ok(worstError((centre) => ground.contactShape(capsule, centre, NO_ROTATION, 1).distance) > 0.05, FIXED);
        assert.ok(
          worstError((centre) => kit.nearestToSegment({ rapier }, ground, centre, 0.5, 1).distance - 0.4) < 5e-4,
        );
      });
    });
  });
}
