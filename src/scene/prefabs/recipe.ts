import { sameData } from '../../core/snapshots/same-data.js';
import type { Vector } from '../../math/vector.js';
import { parameterIn, type Parameters } from './template.js';

/** The attributes that decide what a `<prefab-copy>` holds. */
export interface PrefabRecipe {
  readonly template: string | null;
  readonly src: string | null;
  readonly count: number | null;
  readonly grid: Vector | null;
  readonly spacing: Vector;
}

const RECIPE_NAMES = ['template', 'src', 'count', 'grid', 'spacing'] as const;

/** The result of one instantiation. A snapshot keeps it, so a restore brings back the very same elements. */
export interface InstanceContent {
  readonly recipe: PrefabRecipe;
  readonly parameters: Parameters;
  /** The parameters that the template uses. Changing any other leaves the content alone. */
  readonly asked: ReadonlySet<string>;
  /** Identifies the template, to detect cycles: the element, or a file's URL. */
  readonly source: unknown;
  readonly nodes: readonly ChildNode[];
}

/** @param read - Gives an attribute's value: the live one, or the starting one. */
export function recipeFrom(read: (name: keyof PrefabRecipe) => unknown): PrefabRecipe {
  return Object.fromEntries(RECIPE_NAMES.map((name) => [name, read(name)])) as unknown as PrefabRecipe;
}

export function matchesRecipe(content: InstanceContent, recipe: PrefabRecipe, parameters: Parameters): boolean {
  return (
    sameData(content.recipe, recipe) &&
    [...content.asked].every((name) => parameterIn(content.parameters, name) === parameterIn(parameters, name))
  );
}

export function instanceCount({ count, grid }: PrefabRecipe): number {
  return count ?? (grid ? grid.x * grid.y * grid.z : 1);
}

/** An instance's cell. A grid fills along x, then z, then y. */
export function gridCellOf(grid: Vector, index: number): [number, number, number] {
  return [index % grid.x, Math.floor(index / (grid.x * grid.z)), Math.floor(index / grid.x) % grid.z];
}

/** An instance's offset. With no grid, instances form a line, `spacing` apart. */
export function offsetOf({ grid, spacing }: PrefabRecipe, index: number): [number, number, number] {
  const [x, y, z] = grid ? gridCellOf(grid, index) : [index, index, index];
  return [x * spacing.x, y * spacing.y, z * spacing.z];
}
