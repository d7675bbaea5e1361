/** The members of Math whose results are the same to the last bit in every engine. */
const EXACT = 'abs ceil clz32 floor fround imul max min round sign sqrt trunc E LN2 LN10 LOG2E LOG10E PI SQRT1_2 SQRT2';

/** What in three calls the others. */
const THREE_CLASSES = /^(Euler|Spherical|Cylindrical)$/;
const THREE_METHODS = /^(slerp(Flat|Quaternions)?|(setFrom|apply|makeRotationFrom)Euler|(setFrom|apply)AxisAngle)$/;

const CURE = 'differs between engines in its last bits; use src/math.';
const RANDOM = "is not repeatable; use the stage's seeded random numbers.";

const nameOf = (node, computed) => (computed ? node.value : (node.name ?? node.value));
const isMath = (node) => node?.name === 'Math' || node?.property?.name === 'Math';

/** An ESLint rule that keeps out of the simulation whatever would make two runs differ. */
export const portableMath = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const report = (node, message) => context.report({ node, message });

    function checkMember(node, object, name) {
      if (isMath(object)) {
        if (!EXACT.split(' ').includes(name))
          report(node, `Math.${name ?? '[…]'} ${name === 'random' ? RANDOM : CURE}`);
      } else if (name === 'getRandomValues' || name === 'randomUUID') {
        report(node, `crypto.${name} ${RANDOM}`);
      } else if (THREE_METHODS.test(name) || THREE_CLASSES.test(name)) {
        report(node, `three's ${name} ${CURE}`);
      }
    }

    return {
      MemberExpression: (node) => checkMember(node, node.object, nameOf(node.property, node.computed)),
      'VariableDeclarator > ObjectPattern > Property': (node) =>
        checkMember(node, node.parent.parent.init, nameOf(node.key, node.computed)),
      'BinaryExpression[operator="**"], AssignmentExpression[operator="**="]': (node) => report(node, `** ${CURE}`),
      'ImportDeclaration[source.value=/^three/] > ImportSpecifier'(node) {
        if (THREE_CLASSES.test(node.imported.name)) report(node, `three's ${node.imported.name} ${CURE}`);
      },
    };
  },
};
