import { Director } from '../../../render/cameras/camera-director.js';
import { StageCamera } from '../../../render/cameras/stage-camera.js';
import { count, element, list, maybe, record } from '../schema/schema.js';
import { section } from '../section.js';

const camera = element(StageCamera);

export const cameras = section(
  'cameras',
  Director,
  record({ called: list(camera), blends: list(record({ to: camera, from: maybe(camera), start: count, end: count })) }),
);
