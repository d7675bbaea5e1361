const message = 'The simulation reads no wall clock; count steps.';

const isPerformance = (node) => node?.name === 'performance' || node?.property?.name === 'performance';
const tellsTime = (node) => ['now', 'timeOrigin'].includes(node.name ?? node.value);

/** An ESLint rule against `Date` and `performance.now()`. */
export const noWallClock = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    return {
      'Identifier[name=/^(Date|Temporal)$/]'(node) {
        if (node.parent.type !== 'TSTypeReference') context.report({ node, message });
      },
      MemberExpression(node) {
        if (isPerformance(node.object) && tellsTime(node.property)) context.report({ node, message });
      },
      'VariableDeclarator > ObjectPattern > Property'(node) {
        if (isPerformance(node.parent.parent.init) && tellsTime(node.key)) context.report({ node, message });
      },
    };
  },
};
