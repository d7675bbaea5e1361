import { ActorBrain } from './actors/actor-brain.js';
import { CharacterBody } from './actors/character-body.js';
import { PlayerControl } from './actors/player-control.js';
import { SteerChase } from './actors/steer-chase.js';
import { SteerDodge } from './actors/steer-dodge.js';
import { SteerFlee } from './actors/steer-flee.js';
import { SteerPatrol } from './actors/steer-patrol.js';
import { define } from './core/define.js';
import { DestroyableProp } from './destruction/destroyable-prop.js';
import { RadialBlast } from './destruction/radial-blast.js';
import { ParticleEmitter } from './effects/particle-emitter.js';
import { StageSound } from './effects/stage-sound.js';
import { flowTags } from './flow/tags.js';
import { inputTags } from './input/tags.js';
import { IkChain } from './models/animation/ik-chain.js';
import { DetailLevels } from './models/detail-levels.js';
import { GltfModel } from './models/gltf-model.js';
import { NetSession } from './net/net-session.js';
import { FlatSprite } from './overlay/flat-sprite.js';
import { HudPanel } from './overlay/hud-panel.js';
import { HudValue } from './overlay/hud-value.js';
import { MiniMap } from './overlay/mini-map.js';
import { TileMap } from './overlay/tile-map.js';
import { WorldLabel } from './overlay/world-label.js';
import { BodyCollider } from './physics/body-collider.js';
import { BodyJoint } from './physics/body-joint.js';
import { RigidBody } from './physics/rigid-body.js';
import { TriggerZone } from './physics/trigger-zone.js';
import { MeshShape } from './render/mesh-shape.js';
import { StageCamera } from './render/stage-camera.js';
import { StageEffects } from './render/stage-effects.js';
import { StageLight } from './render/stage-light.js';
import { StageSky } from './render/stage-sky.js';
import { HitPoints } from './scene/hit-points.js';
import { PoseTween } from './scene/pose-tween.js';
import { PrefabCopy } from './scene/prefab-copy.js';
import { PrefabSpawner } from './scene/prefab-spawner.js';
import { SceneGroup } from './scene/scene-group.js';
import { BackdropPlane } from './stage/backdrop-plane.js';
import { GroundPlane } from './stage/ground-plane.js';
import { HybridStage } from './stage/hybrid-stage.js';
import { FlowGraph } from './tools/flow-graph.js';
import { showInspector } from './tools/inspect.js';

// The stage comes first, so that tags which are on the page already find it as they upgrade.
const tags = {
  'hybrid-stage': HybridStage,
  'ground-plane': GroundPlane,
  'backdrop-plane': BackdropPlane,
  'scene-group': SceneGroup,
  'prefab-copy': PrefabCopy,
  'prefab-spawner': PrefabSpawner,
  'pose-tween': PoseTween,

  'mesh-shape': MeshShape,
  'gltf-model': GltfModel,
  'ik-chain': IkChain,
  'detail-levels': DetailLevels,
  'stage-camera': StageCamera,
  'stage-light': StageLight,
  'stage-sky': StageSky,
  'stage-effects': StageEffects,

  'rigid-body': RigidBody,
  'body-collider': BodyCollider,
  'trigger-zone': TriggerZone,
  'body-joint': BodyJoint,
  'destroyable-prop': DestroyableProp,
  'radial-blast': RadialBlast,
  'particle-emitter': ParticleEmitter,
  'stage-sound': StageSound,

  'character-body': CharacterBody,
  'player-control': PlayerControl,
  'hit-points': HitPoints,
  'actor-brain': ActorBrain,
  'steer-dodge': SteerDodge,
  'steer-chase': SteerChase,
  'steer-flee': SteerFlee,
  'steer-patrol': SteerPatrol,

  'flat-sprite': FlatSprite,
  'tile-map': TileMap,
  'world-label': WorldLabel,
  'mini-map': MiniMap,
  'hud-value': HudValue,
  'hud-panel': HudPanel,
  'flow-graph': FlowGraph,
  'net-session': NetSession,

  ...inputTags,
  ...flowTags,
};

HybridStage.showInspector = showInspector;
define(tags);

type Tags = { [Tag in keyof typeof tags]: InstanceType<(typeof tags)[Tag]> };

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merged into the DOM's own map
  interface HTMLElementTagNameMap extends Tags {}
}

export { BackdropPlane, GroundPlane, HybridStage, SceneGroup };
export { PoseTween, PrefabCopy, PrefabSpawner };
export type { SpawnAttributes } from './scene/spawn.js';
export { DetailLevels, GltfModel, IkChain, MeshShape, StageCamera, StageEffects, StageLight, StageSky };
export { BodyCollider, BodyJoint, DestroyableProp, RadialBlast, RigidBody, TriggerZone };
export { ActorBrain, CharacterBody, HitPoints, PlayerControl, SteerChase, SteerDodge, SteerFlee, SteerPatrol };
export { FlowGraph, HudPanel, HudValue };
export { ParticleEmitter, StageSound };
export { NetSession };
export type { NetStats } from './net/net-session.js';
export type { NetTransport } from './net/transport.js';
export { MeshBuilder, type MeshIndices, type MeshShapeOptions } from './meshes/mesh-builder.js';
export type { MeshEdge, MeshFace } from './meshes/polygons.js';
export { SteerRule, type Actor } from './actors/steer-rule.js';
export { TargetRule } from './actors/target-rule.js';
export { FlatSprite, MiniMap, TileMap, WorldLabel };
export type { OverlayDetail } from './overlay/overlay.js';
export type { MapTile } from './overlay/tiles/lookup.js';
export { FlowNode, type FlowContext } from './flow/flow-node.js';
export * from './flow/elements.js';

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
