import { startPlugins } from './core/runtime/plugins.js';
import { devtoolsPlugin } from './devtools/plugin.js';
import { actorsPlugin } from './features/actors/plugin.js';
import { animationPlugin } from './features/animation/plugin.js';
import { audioPlugin } from './features/audio/plugin.js';
import { bodiesPlugin } from './features/bodies/plugin.js';
import { decalsPlugin } from './features/decals/plugin.js';
import { destructionPlugin } from './features/destruction/plugin.js';
import { dialoguePlugin } from './features/dialogue/plugin.js';
import { effectsPlugin } from './features/effects/plugin.js';
import { engineLinksPlugin } from './features/engine-links/plugin.js';
import { healthPlugin } from './features/health/plugin.js';
import { hudPlugin } from './features/hud/plugin.js';
import { linesPlugin } from './features/lines/plugin.js';
import { lobbyPlugin } from './features/lobby/plugin.js';
import { lodPlugin } from './features/lod/plugin.js';
import { materialsPlugin } from './features/materials/plugin.js';
import { menusPlugin } from './features/menus/plugin.js';
import { meshBuilderPlugin } from './features/mesh-builder/plugin.js';
import { minimapPlugin } from './features/minimap/plugin.js';
import { modelsPlugin } from './features/models/plugin.js';
import { navigationPlugin } from './features/navigation/plugin.js';
import { netPlugin } from './features/net/plugin.js';
import { outlinesPlugin } from './features/outlines/plugin.js';
import { overlayPlugin } from './features/overlay/plugin.js';
import { particlesPlugin } from './features/particles/plugin.js';
import { queriesPlugin } from './features/queries/plugin.js';
import { pathsPlugin } from './features/paths/plugin.js';
import { scatterPlugin } from './features/scatter/plugin.js';
import { scriptingPlugin } from './features/scripting/plugin.js';
import { spritesPlugin } from './features/sprites/plugin.js';
import { terrainPlugin } from './features/terrain/plugin.js';
import { textPlugin } from './features/text/plugin.js';
import { tilemapsPlugin } from './features/tilemaps/plugin.js';
import { vehiclesPlugin } from './features/vehicles/plugin.js';
import { waterPlugin } from './features/water/plugin.js';
import { inputPlugin } from './input/plugin.js';
import { physicsPlugin } from './physics/plugin.js';
import { renderPlugin } from './render/plugin.js';
import { scenePlugin } from './scene/plugin.js';
import { stagePlugin } from './stage/plugin.js';
import { statePlugin } from './state/plugin.js';

// The stage comes first, so that tags which are on the page already find it as they upgrade.
startPlugins([
  stagePlugin,
  scenePlugin,
  inputPlugin,
  renderPlugin,
  physicsPlugin,
  statePlugin,
  animationPlugin,
  modelsPlugin,
  materialsPlugin,
  lodPlugin,
  outlinesPlugin,
  meshBuilderPlugin,
  bodiesPlugin,
  healthPlugin,
  actorsPlugin,
  navigationPlugin,
  destructionPlugin,
  queriesPlugin,
  effectsPlugin,
  particlesPlugin,
  textPlugin,
  linesPlugin,
  decalsPlugin,
  waterPlugin,
  pathsPlugin,
  terrainPlugin,
  vehiclesPlugin,
  scatterPlugin,
  audioPlugin,
  overlayPlugin,
  spritesPlugin,
  tilemapsPlugin,
  hudPlugin,
  menusPlugin,
  minimapPlugin,
  engineLinksPlugin,
  dialoguePlugin,
  scriptingPlugin,
  netPlugin,
  lobbyPlugin,
  devtoolsPlugin,
]);

export * as extend from './extend.js';
export * from './features/materials/three.js';

export { ActorBrain } from './features/actors/actor-brain.js';
export { CharacterBody } from './features/actors/character-body.js';
export { PlayerControl } from './features/actors/player-control.js';
export { SteerChase } from './features/actors/steer-chase.js';
export { SteerDodge } from './features/actors/steer-dodge.js';
export { SteerFlee } from './features/actors/steer-flee.js';
export { SteerPatrol } from './features/actors/steer-patrol.js';
export { NavLink } from './features/navigation/nav-link.js';
export { NavMesh } from './features/navigation/nav-mesh.js';
export { SteerTo } from './features/navigation/steer-to.js';
export { SteerWander } from './features/navigation/steer-wander.js';
export { DestroyableProp } from './features/destruction/destroyable-prop.js';
export { RadialBlast } from './features/destruction/radial-blast.js';
export { RayCast } from './features/queries/ray-cast.js';
export { ParticleEmitter } from './features/particles/particle-emitter.js';
export { MeshText } from './features/text/mesh-text.js';
export { MeshLine } from './features/lines/mesh-line.js';
export { MeshTrail } from './features/lines/mesh-trail.js';
export { MeshDecal } from './features/decals/mesh-decal.js';
export { WaterSurface } from './features/water/water-surface.js';
export { SteerFollow } from './features/vehicles/steer-follow.js';
export { VehicleBody } from './features/vehicles/vehicle-body.js';
export { VehicleWheel } from './features/vehicles/vehicle-wheel.js';
export { ScenePath, type PathPoint } from './features/paths/scene-path.js';
export { PathProgress } from './features/paths/path-progress.js';
export { PrefabScatter } from './features/scatter/prefab-scatter.js';
export { HeightField } from './features/terrain/height-field.js';
export { TerrainLayer } from './features/terrain/terrain-layer.js';
export { SoundBus } from './features/audio/sound-bus.js';
export { StageSound } from './features/audio/stage-sound.js';
export { IkChain } from './features/animation/ik/ik-chain.js';
export { DetailLevels } from './features/lod/detail-levels.js';
export { GltfModel } from './features/models/gltf-model.js';
export { StageMaterial } from './features/materials/stage-material.js';
export { NetLobby } from './features/lobby/net-lobby.js';
export { NetSession } from './features/net/net-session.js';
export { FlatSprite } from './features/sprites/flat-sprite.js';
export { HudPanel } from './features/hud/hud-panel.js';
export { HudValue } from './features/hud/hud-value.js';
export { GameMenu } from './features/menus/game-menu.js';
export { InputHint } from './features/menus/input-hint.js';
export { MiniMap } from './features/minimap/mini-map.js';
export { TileMap } from './features/tilemaps/tile-map.js';
export { WorldLabel } from './features/hud/world-label.js';
export { BodyCollider } from './features/bodies/body-collider.js';
export { BodyJoint } from './features/bodies/body-joint.js';
export { RigidBody } from './features/bodies/rigid-body.js';
export { TriggerZone } from './features/bodies/trigger-zone.js';
export { MeshShape } from './render/mesh-shape.js';
export { StageCamera } from './render/cameras/stage-camera.js';
export { StageEffects } from './render/post/stage-effects.js';
export { StageLight } from './render/lights/stage-light.js';
export { StageSky } from './render/sky/stage-sky.js';
export { HitPoints } from './features/health/hit-points.js';
export { PoseTween } from './scene/tweens/pose-tween.js';
export { PrefabCopy } from './scene/prefabs/prefab-copy.js';
export { PrefabSpawner } from './scene/prefabs/prefab-spawner.js';
export { SceneGroup } from './scene/scene-group.js';
export { BackdropPlane } from './stage/backdrop-plane.js';
export { GroundPlane } from './stage/ground-plane.js';
export { HybridStage } from './stage/hybrid-stage.js';
export { FlowGraph } from './devtools/flow-graph.js';
export type { SpawnAttributes } from './scene/prefabs/spawn.js';
export type { NetStats } from './features/net/net-session.js';
export type { NetTransport } from './features/net/transport.js';
export { MeshBuilder, type MeshIndices, type MeshShapeOptions } from './features/mesh-builder/mesh-builder.js';
export type { MeshEdge, MeshFace } from './features/mesh-builder/polygons.js';
export { SteerRule, type Actor } from './features/actors/steer-rule.js';
export type { Way } from './features/actors/way.js';
export { TargetRule } from './features/actors/target-rule.js';
export type { OverlayDetail } from './features/overlay/overlay.js';
export type { MapTile } from './features/tilemaps/lookup.js';
export { FlowNode, type FlowContext } from './features/scripting/flow-node.js';
export * from './features/scripting/elements.js';
export { FlowDialogue } from './features/dialogue/flow-dialogue.js';
export { DialogueBox } from './features/dialogue/dialogue-box.js';

export type { EventDetails } from './core/runtime/events.js';
export type { Range, RangeInput } from './core/attributes/parsers.js';
export type { Problem } from './core/diagnostics/problems.js';
export type { Snapshot } from './core/snapshots/snapshot.js';
export type { FileSource } from './state/files/file-source.js';
export type { Vars } from './expressions/blackboard.js';
export type { StageFunctions } from './expressions/functions.js';
export type { Value } from './expressions/value.js';
export type { DialogueChoice, DialogueLine } from './features/dialogue/lines.js';
export { InputAction } from './input/actions/input-action.js';
export { TouchButton } from './input/touch/touch-button.js';
export { TouchStick } from './input/touch/touch-stick.js';
export type { Binding, BindingInput } from './input/actions/binding.js';
export type { Bindings } from './input/actions/bindings-data.js';
export type { GamepadSeat } from './input/devices/gamepads.js';
export type { PointerState, Ray, ScenePointerEvent } from './input/devices/pointer-input.js';
export type { PickHit } from './render/picking/picking.js';
export type { StageInput } from './input/stage-input.js';
export { atan2, cos, sin } from './math/trig.js';
export { vec, type VectorLike } from './math/vec.js';
export type { Point, PointInput, Vector, VectorInput } from './math/vector.js';
export type { LinkOptions, LinkedObject, LinkedView } from './features/engine-links/link-options.js';
export type { CollisionDetail } from './physics/contacts/contact-events.js';
export type { QueryOptions, RayHit, RaycastOptions, SweepOptions } from './physics/queries/raycast.js';
export type { Desync, Playback, Recording } from './state/recordings/recordings.js';
export type { SceneElement } from './scene/scene-element.js';
export type { StageStats } from './stage/stats.js';
