import { startPlugins } from './core/runtime/plugins.js';
import { actorsPlugin } from './features/actors/plugin.js';
import { animationPlugin } from './features/animation/plugin.js';
import { audioPlugin } from './features/audio/plugin.js';
import { bodiesPlugin } from './features/bodies/plugin.js';
import { destructionPlugin } from './features/destruction/plugin.js';
import { dialoguePlugin } from './features/dialogue/plugin.js';
import { effectsPlugin } from './features/effects/plugin.js';
import { engineLinksPlugin } from './features/engine-links/plugin.js';
import { healthPlugin } from './features/health/plugin.js';
import { hudPlugin } from './features/hud/plugin.js';
import { lodPlugin } from './features/lod/plugin.js';
import { meshBuilderPlugin } from './features/mesh-builder/plugin.js';
import { minimapPlugin } from './features/minimap/plugin.js';
import { modelsPlugin } from './features/models/plugin.js';
import { netPlugin } from './features/net/plugin.js';
import { overlayPlugin } from './features/overlay/plugin.js';
import { particlesPlugin } from './features/particles/plugin.js';
import { scriptingPlugin } from './features/scripting/plugin.js';
import { spritesPlugin } from './features/sprites/plugin.js';
import { tilemapsPlugin } from './features/tilemaps/plugin.js';
import { inputPlugin } from './input/plugin.js';
import { physicsPlugin } from './physics/plugin.js';
import { renderPlugin } from './render/plugin.js';
import { scenePlugin } from './scene/plugin.js';
import { stagePlugin } from './stage/plugin.js';
import { statePlugin } from './state/plugin.js';
import { devtoolsPlugin } from './tools/plugin.js';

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
  lodPlugin,
  meshBuilderPlugin,
  bodiesPlugin,
  healthPlugin,
  actorsPlugin,
  destructionPlugin,
  effectsPlugin,
  particlesPlugin,
  audioPlugin,
  overlayPlugin,
  spritesPlugin,
  tilemapsPlugin,
  hudPlugin,
  minimapPlugin,
  engineLinksPlugin,
  dialoguePlugin,
  scriptingPlugin,
  netPlugin,
  devtoolsPlugin,
]);

export * as extend from './extend.js';

export { ActorBrain } from './actors/actor-brain.js';
export { CharacterBody } from './actors/character-body.js';
export { PlayerControl } from './actors/player-control.js';
export { SteerChase } from './actors/steer-chase.js';
export { SteerDodge } from './actors/steer-dodge.js';
export { SteerFlee } from './actors/steer-flee.js';
export { SteerPatrol } from './actors/steer-patrol.js';
export { DestroyableProp } from './destruction/destroyable-prop.js';
export { RadialBlast } from './destruction/radial-blast.js';
export { ParticleEmitter } from './effects/particle-emitter.js';
export { StageSound } from './effects/stage-sound.js';
export { IkChain } from './models/animation/ik-chain.js';
export { DetailLevels } from './models/detail-levels.js';
export { GltfModel } from './models/gltf-model.js';
export { NetSession } from './net/net-session.js';
export { FlatSprite } from './overlay/flat-sprite.js';
export { HudPanel } from './overlay/hud-panel.js';
export { HudValue } from './overlay/hud-value.js';
export { MiniMap } from './overlay/mini-map.js';
export { TileMap } from './overlay/tile-map.js';
export { WorldLabel } from './overlay/world-label.js';
export { BodyCollider } from './physics/body-collider.js';
export { BodyJoint } from './physics/body-joint.js';
export { RigidBody } from './physics/rigid-body.js';
export { TriggerZone } from './physics/trigger-zone.js';
export { MeshShape } from './render/mesh-shape.js';
export { StageCamera } from './render/stage-camera.js';
export { StageEffects } from './render/stage-effects.js';
export { StageLight } from './render/stage-light.js';
export { StageSky } from './render/stage-sky.js';
export { HitPoints } from './scene/hit-points.js';
export { PoseTween } from './scene/pose-tween.js';
export { PrefabCopy } from './scene/prefab-copy.js';
export { PrefabSpawner } from './scene/prefab-spawner.js';
export { SceneGroup } from './scene/scene-group.js';
export { BackdropPlane } from './stage/backdrop-plane.js';
export { GroundPlane } from './stage/ground-plane.js';
export { HybridStage } from './stage/hybrid-stage.js';
export { FlowGraph } from './tools/flow-graph.js';
export type { SpawnAttributes } from './scene/spawn.js';
export type { NetStats } from './net/net-session.js';
export type { NetTransport } from './net/transport.js';
export { MeshBuilder, type MeshIndices, type MeshShapeOptions } from './meshes/mesh-builder.js';
export type { MeshEdge, MeshFace } from './meshes/polygons.js';
export { SteerRule, type Actor } from './actors/steer-rule.js';
export { TargetRule } from './actors/target-rule.js';
export type { OverlayDetail } from './overlay/overlay.js';
export type { MapTile } from './overlay/tiles/lookup.js';
export { FlowNode, type FlowContext } from './flow/flow-node.js';
export * from './flow/elements.js';
export { FlowDialogue } from './flow/nodes/flow-dialogue.js';
export { DialogueBox } from './flow/dialogue/dialogue-box.js';

export type { EventDetails } from './core/events.js';
export type { Range, RangeInput } from './core/parsers.js';
export type { Problem } from './core/problems.js';
export type { Snapshot } from './core/snapshot.js';
export type { FileSource } from './replay/file-source.js';
export type { Vars } from './expressions/blackboard.js';
export type { StageFunctions } from './expressions/functions.js';
export type { Value } from './expressions/value.js';
export type { DialogueChoice, DialogueLine } from './flow/dialogue/lines.js';
export { InputAction } from './input/input-action.js';
export { TouchButton } from './input/touch-button.js';
export { TouchStick } from './input/touch-stick.js';
export type { Binding, BindingInput } from './input/binding.js';
export type { Bindings } from './input/bindings-data.js';
export type { GamepadSeat } from './input/gamepads.js';
export type { PointerState, Ray, ScenePointerEvent } from './input/pointer-input.js';
export type { PickHit } from './render/picking.js';
export type { StageInput } from './input/stage-input.js';
export { atan2, cos, sin } from './math/trig.js';
export type { Point, PointInput, Vector, VectorInput } from './math/vector.js';
export type { LinkOptions, LinkedObject, LinkedView } from './overlay/links/link-options.js';
export type { CollisionDetail } from './physics/contact-events.js';
export type { RayHit, RaycastOptions } from './physics/raycast.js';
export type { Desync, Playback, Recording } from './replay/recordings.js';
export type { SceneElement } from './scene/scene-element.js';
export type { StageStats } from './stage/stats.js';
