import type { Runtime } from '../../core/runtime/runtime.js';
import { RunHasher } from '../../core/snapshots/hash.js';
import { hashOf } from '../../core/snapshots/snapshot.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import { engineName } from '../../physics/rapier/engine.js';
import { BUILD } from './build.js';
import type { ByteReader, ByteWriter } from './bytes.js';

/** What two runs must share, besides their input, to be sure to give the same result. */
export interface Identity {
  /** The kit's version and a digest of its source. */
  readonly build: string;
  /** `simd` or `plain`. */
  readonly engine: string;
  /** A checksum of the starting state, the rate and the stage's templates. */
  readonly page: string;
}

export interface Difference {
  readonly part: keyof Identity;
  /** A phrase to follow "it has": "another build of hybrid-stage (0.1.0+3fa9c2d1, and this is 0.2.0+77b0e1aa)". */
  readonly text: string;
}

const PARTS = ['build', 'engine', 'page'] as const;

/** Tags and attributes, without the text and spacing that a formatter may change. */
function outlineOf(parent: ParentNode): unknown[] {
  return [...parent.children].map((child) => [
    child.localName,
    Object.fromEntries([...child.attributes].map(({ name, value }) => [name, value])),
    outlineOf(child instanceof HTMLTemplateElement ? child.content : child),
  ]);
}

/** Call this at the start of a run, before the first step. */
export function identityOf(runtime: Runtime): Identity {
  const { stage } = runtime;
  const templates = [...stage.querySelectorAll('template')].map(({ content }) => outlineOf(content));
  const page = new RunHasher([]);
  page.add([hashOf(runtime), stage.rate, templates]);
  return {
    build: BUILD,
    engine: engineName(runtime.existing(PhysicsSystem)?.rapier, stage.engine),
    page: page.toString(),
  };
}

/** The first difference, if any. The page is compared last, since another build or engine may hash it differently. */
export function differenceOf(theirs: Identity, ours: Identity): Difference | null {
  const part = PARTS.find((name) => theirs[name] !== ours[name]);
  if (!part) return null;
  const both = `(${theirs[part]}, and this is ${ours[part]})`;
  const texts = {
    build: `another build of hybrid-stage ${both}`,
    engine: `another physics engine ${both}`,
    page: 'another page: its elements, templates, seed or rate differ',
  };
  return { part, text: texts[part] };
}

export function writeIdentity(writer: ByteWriter, identity: Identity): void {
  for (const part of PARTS) writer.text(identity[part]);
}

export function readIdentity(reader: ByteReader): Identity {
  return { build: reader.text(), engine: reader.text(), page: reader.text() };
}
