import { rotation, vector } from '../../state/saves/schema/geometry.js';
import { byElement, element, nonNegative, number, optional, record, setOf } from '../../state/saves/schema/schema.js';
import { section } from '../../state/saves/section.js';
import { BodyJoint } from './body-joint.js';
import { JointSystem } from './joint-system.js';

const jointEnd = record({ anchor: vector, rotation });

export const joints = section(
  'joints',
  JointSystem,
  record({
    made: byElement(element(BodyJoint), { own: jointEnd, other: jointEnd, span: nonNegative, angle: optional(number) }),
    broken: setOf(element(BodyJoint)),
  }),
  {
    store: ({ joints, broken }) => ({
      made: new Map([...joints].map(([joint, { frames, angle }]) => [joint, { ...frames, angle }])),
      broken,
    }),
    restore({ made, broken }) {
      const joints = [...made].flatMap(([joint, { angle, ...frames }]) => {
        const plan = joint.elementRecord.runtime && joint.desc();
        return plan ? [[joint, { plan, frames, angle, built: null }] as const] : [];
      });
      return { joints: new Map(joints), broken };
    },
  },
);
