// Each contender's page, written as its own manual recommends.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../../scripts/project.mjs';
import { BACKGROUND, BOX, CANVAS, FLOOR, FLOOR_COLOR, GRAVITY, HAVOK_WASM, boxesOf, cameraOf } from './scene.js';

const PEERS = 'bench/peers';
const BUILT = '.cache/peers';
const SIZE = `width: ${CANVAS.width}px; height: ${CANVAS.height}px`;

const eachBox = (count, tag) =>
  boxesOf(count)
    .map(({ position, color }) => tag(`position="${position.join(' ')}" color="${color}"`))
    .join('\n');

const kit = {
  title: 'hybrid-stage',
  libraries: ['dist/hybrid-stage.js'],
  markup: (count, { fov, position }) => `
      <hybrid-stage manual background="${BACKGROUND}" style="${SIZE}">
        <stage-camera fov="${fov}" position="${position.join(' ')}" look-at="0 ${position[1]} 0"></stage-camera>
        <stage-light type="sun"></stage-light>
        <ground-plane size="${FLOOR} ${FLOOR}" color="${FLOOR_COLOR}"></ground-plane>
        ${eachBox(count, (box) => `<rigid-body size="${BOX}" ${box}></rigid-body>`)}
      </hybrid-stage>`,
};

export const CONTENDERS = {
  kit,
  listening: { ...kit, title: 'hybrid-stage, hearing every contact', script: 'kit', flag: 'data-listening' },
  expert: { title: "the expert's page" },
  rapier: { title: 'bare Rapier' },
  babylon: { title: 'Babylon.js with Havok', fetches: [HAVOK_WASM] },
  perBody: { title: 'react-three-rapier, a body per box', script: 'react-three-rapier' },
  instanced: { title: 'react-three-rapier, instanced', script: 'react-three-rapier', flag: 'data-instanced' },
  aframe: {
    title: 'A-Frame',
    libraries: [
      `${PEERS}/node_modules/aframe/dist/aframe-master.min.js`,
      `${PEERS}/node_modules/@c-frame/aframe-physics-system/dist/aframe-physics-system.min.js`,
    ],
    markup: (count, { fov, position }) => `
      <a-scene embedded physics="gravity: -${GRAVITY}" background="color: ${BACKGROUND}" style="${SIZE}"
        xr-mode-ui="enabled: false" loading-screen="enabled: false">
        <a-entity camera="fov: ${fov}" position="${position.join(' ')}"></a-entity>
        <a-plane static-body rotation="-90 0 0" width="${FLOOR}" height="${FLOOR}" color="${FLOOR_COLOR}"></a-plane>
        ${eachBox(count, (box) => `<a-box dynamic-body="mass: 1" width="${BOX}" height="${BOX}" depth="${BOX}" ${box}></a-box>`)}
      </a-scene>`,
  },
};

const scriptOf = (name) => CONTENDERS[name].script ?? name;

/** The scripts that a contender's page downloads, from the project's root. */
export function filesOf(name) {
  return [...(CONTENDERS[name].libraries ?? []), `${BUILT}/${scriptOf(name)}.js`];
}

let prepared = null;

/** Installs the peers, and bundles each page's script as for production. */
export function prepareContenders() {
  return (prepared ??= (async () => {
    execFileSync(process.execPath, [join(ROOT, 'scripts/install.mjs'), PEERS], { stdio: 'inherit' });
    await build({
      absWorkingDir: ROOT,
      entryPoints: [...new Set(Object.keys(CONTENDERS).map((name) => `${PEERS}/pages/${scriptOf(name)}.js`))],
      outdir: BUILT,
      bundle: true,
      minify: true,
      define: { 'process.env.NODE_ENV': '"production"' },
      logLevel: 'error',
    });
  })());
}

/** Writes a contender's page, and returns its path on the server. */
export function writePage(name, count) {
  const { markup, flag = '' } = CONTENDERS[name];
  const scripts = [`${PEERS}/pages/probe.js`, ...filesOf(name)].map((file) => `<script src="/${file}"></script>`);
  const own = scripts.pop();
  const path = `/${BUILT}/${name}-${count}.html`;
  mkdirSync(join(ROOT, BUILT), { recursive: true });
  writeFileSync(
    join(ROOT, path),
    `<!doctype html><meta charset="utf-8">${scripts.join('')}
    <body data-boxes="${count}" ${flag}>${markup?.(count, cameraOf(count)) ?? ''}${own}`,
  );
  return path;
}
