import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { ROOT } from '../../scripts/project.mjs';

// Rules that need types cannot run on a file that is not on disk.
const eslint = new ESLint({ cwd: ROOT, overrideConfig: tseslint.configs.disableTypeChecked });

/** Declares a test for each `[folder, code]`: that the project's own configuration does or does not object to it. */
function check(rule, { refused, allowed }) {
  describe(rule, () => {
    for (const sample of [...refused, ...allowed]) {
      const [folder, code] = sample;
      const fires = refused.includes(sample);
      it(`${fires ? 'refuses' : 'allows'} in ${folder}/: ${code}`, async () => {
        const [{ messages, fatalErrorCount }] = await eslint.lintText(code, {
          filePath: join(ROOT, 'src', folder, 'probe.ts'),
        });
        assert.equal(fatalErrorCount, 0);
        assert.equal(
          messages.some(({ ruleId }) => ruleId === rule),
          fires,
        );
      });
    }
  });
}

check('kit/import-order', {
  refused: [
    ['core', "import '../render/renderer/view.js';"],
    ['render', "import type { A } from '../physics/rapier/world.js';"],
    ['features/scripting', "export * from '../../stage/hybrid-stage.js';"],
    ['assets', "await import('../render/renderer/view.js');"],
    ['assets', "type A = import('../render/renderer/view.js').View;"],
    ['features/scripting/nodes', "import '../../../stage/hybrid-stage.js';"],
    ['scene', "import '../index.js';"],
    ['math', "import '../core/runtime/clock.js';"],
    ['math', "import 'three';"],
    ['features/actors', "import type { World } from '@dimforge/rapier3d-compat';"],
    ['physics/bodies', "await import('@dimforge/rapier3d-simd-compat');"],
    ['unplaced', 'export {};'],
    ['physics', "import '../features/bodies/rigid-body.js';"],
    ['state', "import '../features/scripting/flow-var.js';"],
    ['features/actors', "import '../hud/hud.js';"],
    ['features/bodies', "import type { A } from '../actors/character-body.js';"],
    ['features/unlisted', 'export {};'],
  ],
  allowed: [
    ['core', "import '../math/vector.js';"],
    ['math', "import './trig.js';"],
    ['features/actors', "import '../../physics/rapier/world.js';"],
    ['physics/rapier', "await import('@dimforge/rapier3d-simd-compat');"],
    ['features/actors', "import '../bodies/rigid-body.js';"],
    ['.', "import './stage/hybrid-stage.js';"],
  ],
});

describe('kit/no-import-cycle', () => {
  const cyclesIn = async (code) => {
    const [{ messages }] = await eslint.lintText(code, { filePath: join(ROOT, 'src/math/vector.ts') });
    return messages.filter(({ ruleId }) => ruleId === 'kit/no-import-cycle').map(({ message }) => message);
  };

  it('names the cycle that an import closes, and allows imports of types and lazy ones', async () => {
    assert.match((await cyclesIn("import './pose.js';")).join(), /src\/math\/pose.ts → src\/math\/vector.ts/);
    assert.deepEqual(await cyclesIn("import type { Pose } from './pose.js'; await import('./pose.js');"), []);
  });
});

const INEXACT = 'sin cos tan asin acos atan atan2 sinh tanh pow exp expm1 log log2 log10 hypot cbrt random'.split(' ');

check('kit/portable-math', {
  refused: [
    ...INEXACT.map((name) => ['physics', `Math.${name}(1);`]),
    ['math', 'const { sin } = Math;'],
    ['core', "globalThis.Math['cos'](1);"],
    ['stage', 'x ** 2;'],
    ['features/scripting', 'x **= 2;'],
    ['scene', "import { Euler } from 'three';"],
    ['features/models', 'a.slerp(b, t);'],
    ['features/destruction', 'crypto.getRandomValues(bytes);'],
  ],
  allowed: [
    ['physics', 'Math.sqrt(Math.abs(Math.PI));'],
    ['physics', "import { sin } from '../math/trig.js'; sin(1);"],
    ...['render', 'features/overlay', 'features/particles', 'devtools'].map((folder) => [
      folder,
      'Math.sin(Math.random()) ** 2;',
    ]),
  ],
});

check('kit/no-wall-clock', {
  refused: [
    ['features/scripting', 'Date.now();'],
    ['core', 'new Date();'],
    ['physics', 'performance.now();'],
    ['input', 'window.performance.now();'],
  ],
  allowed: [
    ['stage', 'performance.now();'],
    ['render', 'Date.now();'],
    ['core', "performance.getEntriesByType('navigation');"],
  ],
});

check('@typescript-eslint/explicit-function-return-type', {
  refused: [['core', 'export function one() { return 1; }']],
  allowed: [['core', 'export function one(): number { return 1; }']],
});
