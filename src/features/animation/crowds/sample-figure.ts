import type { GltfModelData } from '../../../assets/gltf/gltf.js';
import { ORIGIN } from '../../../math/pose.js';
import { PassTier } from '../../../render/instancing/batch.js';
import { ClipLibrary } from '../clips/clip-library.js';
import { CrowdParts } from './crowd-parts.js';
import { Crowd, type BatchSource } from './crowd.js';
import { Figure } from './figure.js';

/** A crowd of one at rest, for compiling a model's shaders early. Null if the model cannot be instanced. */
export function sampleFigure(model: GltfModelData, batchFor: BatchSource): Figure | null {
  const library = ClipLibrary.of(model);
  const parts = CrowdParts.of(library);
  if (!parts) return null;
  const { skeleton } = library;
  const crowd = new Crowd(parts.at(null), batchFor);
  const figure = new Figure(crowd, { skeleton, drawnPose: skeleton.rest, version: 0 }, parts.reaches, () =>
    crowd.dispose(),
  );
  figure.place(ORIGIN);
  figure.setTier(PassTier.Seen);
  figure.write();
  crowd.flush();
  return figure;
}
