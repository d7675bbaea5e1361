import { PrefabCopy } from '../../scene/prefabs/prefab-copy.js';

/** What saves must know of a tag beyond its attributes. An element class gives it as `static saveHints`. */
export interface SaveHints {
  /** Its children are instantiated, and so depend on the game's progress: always, or if it has a `src`. */
  readonly instantiates?: 'always' | 'from-src';
  /** True if the game is incomplete without its `src`, so that saving and loading are refused. */
  readonly needsFile?: boolean;
  /** True if it is part of a level script, and so is never matched by its tag alone. */
  readonly scripted?: boolean;
  /** Whether it is a script or a step of one. Removing a part of a script is an edit, and not part of play. */
  readonly script?: 'whole' | 'step';
  /** An attribute whose value is unique among its children. */
  readonly childKey?: string;
  /** An attribute that identifies its parent, as the player identifies a character. */
  readonly parentKey?: string;
  /** An attribute that names a variable. Variables tell one game from another. */
  readonly variableKey?: string;
}

const PREFAB_COPY: SaveHints = { instantiates: 'always', needsFile: true };

export function saveHintsOf(type: object | undefined): SaveHints {
  if (type === PrefabCopy) return PREFAB_COPY;
  return (type as { saveHints?: SaveHints } | undefined)?.saveHints ?? {};
}
