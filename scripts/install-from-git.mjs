// Usage: node scripts/install-from-git.mjs <new folder>
// Installs the working tree into a new project by a git URL, as a user would. npm builds the package on the way, and
// that build becomes dist/, so that it is made once and is the one that the tests see.
import { execFileSync } from 'node:child_process';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { hashOfInputs, STAMP } from './build/inputs.mjs';
import { npm } from './npm.mjs';
import { ROOT } from './project.mjs';

const project = resolve(process.argv[2]);
const repository = join(project, 'hybrid-stage.git');
const git = (...args) =>
  execFileSync('git', [`--git-dir=${repository}`, `--work-tree=${ROOT}`, ...args], { cwd: ROOT });

const inputs = hashOfInputs();
execFileSync('git', ['init', '--quiet', '--bare', repository]);
git('add', '--all');
git('-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '--quiet', '--message=The working tree');

writeFileSync(join(project, 'package.json'), '{}');
console.log(npm(['install', `git+${pathToFileURL(repository)}`], project).trim(), 'from a git URL');

rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
cpSync(join(project, 'node_modules/hybrid-stage/dist'), join(ROOT, 'dist'), { recursive: true });
writeFileSync(join(ROOT, STAMP), inputs);
