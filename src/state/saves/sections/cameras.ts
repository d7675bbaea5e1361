import { CameraDirector } from '../../../render/cameras/camera-director.js';
import { CameraSystem } from '../../../render/cameras/camera-system.js';
import { StageCamera } from '../../../render/cameras/stage-camera.js';
import { count, element, list, nullable, number, perElement, record } from '../schema/schema.js';
import { section } from '../section.js';

const camera = element(StageCamera);

export const cameras = section(
  'cameras',
  CameraDirector,
  record({
    called: list(camera),
    blends: list(record({ to: camera, from: nullable(camera), start: count, end: count })),
  }),
);

export const chases = section('chases', CameraSystem, perElement(camera, 'heading', number));
