import { CameraDirector } from '../../../render/cameras/camera-director.js';
import { StageCamera } from '../../../render/cameras/stage-camera.js';
import { count, element, list, nullable, record } from '../schema/schema.js';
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
