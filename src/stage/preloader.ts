import type { Lease } from '../assets/cache/cache.js';
import { isIncomplete, isPending, type FileKind, type LoadAttempt } from '../assets/cache/file-slot.js';
import { addressFrom, baseOf } from '../assets/formats/markup-files.js';
import { LazyPart } from '../core/loading/lazy-part.js';
import { LazySystem } from '../core/runtime/lazy-system.js';
import { plugins } from '../core/runtime/plugins.js';
import type { Runtime } from '../core/runtime/runtime.js';
import type { System } from '../core/runtime/system.js';
import type { Preloader, PreloadOptions } from '../scene/prefabs/preload.js';
import { fillIn, parameterIn, parametersOf } from '../scene/prefabs/template.js';

const warmUp = new LazySystem(new LazyPart('the code that prepares shaders', () => import('./warm-up.js')));

/** The preloaded resources of one template. */
interface Preloaded {
  /** By address. */
  readonly files: Map<string, Lease<LoadAttempt<unknown>>>;
  /** The files that the simulation needs and that are still loading. */
  readonly awaited: Set<string>;
  /** Functions that release its shader warm-up samples. Null once the template has been removed. */
  samples: (() => void)[] | null;
  /** Whether it also reloads files that have a missing part. */
  readonly retrying: boolean;
}

function release(preloaded: Preloaded): void {
  for (const dispose of preloaded.samples ?? []) dispose();
  for (const lease of preloaded.files.values()) lease.release();
  preloaded.files.clear();
  preloaded.samples = null;
}

/**
 * Loads what the stage's `<template>`s need and keeps it loaded, so that instantiating one never makes the stage wait.
 */
export class TemplatePreloader implements System {
  static readonly id = 'load-ahead';
  readonly #runtime: Runtime;
  readonly #preloaded = new Map<HTMLTemplateElement, Preloaded>();
  readonly #observer = new MutationObserver((records) => this.#onMutations(records));
  #watching = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  isLoading(): boolean {
    const { stage, parsed } = this.#runtime;
    if (parsed && !this.#watching) {
      this.#watching = true;
      this.#observer.observe(stage, { childList: true, subtree: true });
      for (const template of (stage.getRootNode() as ParentNode).querySelectorAll('template')) {
        if ((template.closest('hybrid-stage') ?? stage) === stage) this.#add(template);
      }
    }
    this.#onMutations(this.#observer.takeRecords());
    for (const { awaited } of this.#preloaded.values()) if (awaited.size) return true;
    return false;
  }

  /** A restart retries the files that failed. */
  load(_state: unknown, restarting: boolean): void {
    if (!restarting) return;
    for (const [template, old] of [...this.#preloaded]) {
      if (![...old.files.values()].some(({ value }) => isIncomplete(value))) continue;
      // Acquire the new resources before releasing the old, so that the files that did load are kept.
      this.#preloaded.delete(template);
      this.#add(template, true);
      release(old);
    }
  }

  dispose(): void {
    this.#observer.disconnect();
    for (const template of this.#preloaded.keys()) this.#delete(template);
  }

  #onMutations(records: readonly MutationRecord[]): void {
    if (!records.length) return;
    for (const { addedNodes } of records) {
      for (const node of addedNodes) {
        if (node instanceof HTMLTemplateElement) this.#add(node);
        else if (node instanceof Element && node.firstElementChild)
          for (const template of node.querySelectorAll('template')) this.#add(template);
      }
    }
    for (const template of this.#preloaded.keys()) if (!template.isConnected) this.#delete(template);
  }

  #add(template: HTMLTemplateElement, retrying = false): void {
    if (this.#preloaded.has(template) || !template.isConnected) return;
    const preloaded: Preloaded = { files: new Map(), awaited: new Set(), samples: [], retrying };
    this.#preloaded.set(template, preloaded);
    this.#scan(template, baseOf(template), preloaded);
  }

  #delete(template: HTMLTemplateElement): void {
    const preloaded = this.#preloaded.get(template);
    if (!preloaded) return;
    this.#preloaded.delete(template);
    release(preloaded);
  }

  #scan(template: HTMLTemplateElement, base: string | undefined, preloaded: Preloaded): void {
    const { content } = template;
    const defaults = parametersOf(template);
    let hasShaders = false;
    const preloader: Preloader = {
      runtime: this.#runtime,
      shaders: () => void (hasShaders = true),
      file: (tag, attribute, kind, options = {}) => {
        const address = fillIn(tag.getAttribute(attribute) ?? '', (name) => parameterIn(defaults, name)).trim();
        // An address with a parameter that has no default is known only on instantiation.
        // One that starts with `#` names a canvas or a video of the page.
        if (!address || /^#|{/.test(address) || tag.matches('[loading="lazy" i]')) return;
        this.#acquire(kind, addressFrom(base, address), preloaded, options);
      },
    };
    for (const [selector, preload] of plugins().flatMap((plugin) => Object.entries(plugin.preload ?? {})))
      for (const tag of content.querySelectorAll(selector)) preload(tag, preloader);
    if (hasShaders) warmUp.use(this.#runtime, (system) => preloaded.samples?.push(system.add(template, base)));
    for (const inner of content.querySelectorAll('template')) this.#scan(inner, base, preloaded);
  }

  #acquire<T>(
    kind: FileKind<T>,
    address: string,
    preloaded: Preloaded,
    { required, arrived }: PreloadOptions<T>,
  ): void {
    const { files, awaited, retrying } = preloaded;
    const { stage, loading } = this.#runtime;
    const lease = kind.acquire(
      address,
      stage.baseURI,
      files.has(address) ? () => false : retrying ? isIncomplete : undefined,
    );
    const file = lease.value;
    const pending = isPending(file);
    if (pending && required) awaited.add(address);
    if (arrived) void file.done.then(() => file.value && arrived(file.value));
    if (files.has(address)) {
      lease.release();
      return;
    }
    const end = pending ? loading.begin() : null;
    const dispose = (): void => {
      lease.release();
      end?.();
    };
    files.set(address, { value: file, release: dispose });
    const arrive = (): void => {
      awaited.delete(address);
      if (files.has(address) && file.value instanceof HTMLTemplateElement)
        this.#scan(file.value, baseOf(file.value), preloaded);
      end?.();
    };
    if (pending) void file.done.then(arrive);
    else arrive();
  }
}
