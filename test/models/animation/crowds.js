import { expect } from '@open-wc/testing';

/** Models in rows of ten, each with the next of `clips`. */
export function crowdOf(count, src, clips, more = () => '') {
  return Array.from({ length: count }, (_, i) => {
    const position = `${(i % 10) * 1.6 - Math.min(count - 1, 9) * 0.8} 0.8 ${-2 * Math.floor(i / 10)}`;
    const clip = `clip="${clips[i % clips.length]}" speed="${1 + i / 7}"`;
    return `<gltf-model src="${src}" fit="1.6" position="${position}" rotation="0 ${i * 37} 0" ${clip} ${more(i)}></gltf-model>`;
  }).join('');
}

/** How many pixels differ visibly between two pictures. */
export function differingPixels(a, b) {
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4)
    count += [0, 1, 2].some((i) => Math.abs(a.data[at + i] - b.data[at + i]) > 6);
  return count;
}

/** Gives every model three's own meshes, as `object3D` does, and expects the same picture for more draw calls. */
export function expectSameWithOwnMeshes(stage) {
  const instanced = stage.capture();
  const { drawCalls } = stage.stats;
  const models = [...stage.querySelectorAll('gltf-model')];
  for (const model of models) expect(model.object3D.children).to.have.length(1);
  expect(differingPixels(stage.capture(), instanced)).to.be.below(8);
  expect(stage.stats.drawCalls).to.be.above(drawCalls);
  for (const model of models) model.hidden = true;
  expect(differingPixels(stage.capture(), instanced), 'the pixels of the models').to.be.above(300);
}
