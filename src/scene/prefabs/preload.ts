import type { FileKind } from '../../assets/cache/file-slot.js';
import type { Runtime } from '../../core/runtime/runtime.js';

export interface PreloadOptions<T> {
  /** True if the simulation needs the file, so the stage takes no step until it has loaded. */
  readonly required?: boolean;
  /** @internal */
  readonly arrived?: (file: T) => void;
}

/** Loads what a tag in a `<template>` will need, and keeps it while the template is on the page. */
export interface Preloader {
  /** @internal */
  readonly runtime: Runtime;
  /** Loads the file that an attribute of the tag names, if it names one. */
  file<T>(tag: Element, attribute: string, kind: FileKind<T>, options?: PreloadOptions<T>): void;
  /**
   * Precompiles the shaders of the template's shapes.
   * @internal
   */
  shaders(): void;
}

declare module '../../core/runtime/plugins.js' {
  interface Plugin {
    /** By CSS selector: what to load for each matching tag in a `<template>`. The tag is inert, so read its attributes. */
    readonly preload?: Readonly<Record<string, (tag: Element, preloader: Preloader) => void>>;
  }
}
