import * as THREE from 'three';

export { THREE };

export function loadThree(): Promise<typeof THREE> {
  return Promise.resolve(THREE);
}
