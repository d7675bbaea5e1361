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
interface Reserve {
  /** By address. */
  readonly files: Map<string, Lease<LoadAttempt<unknown>>>;
  /** The files that the simulation needs and that are still loading. */
  readonly awaited: Set<string>;
  /** Functions that release its shader warm-up samples. Null once the template has been removed. */
  samples: (() => void)[] | null;
  /** Whether it also reloads files that have a missing part. */
  readonly retrying: boolean;
}

function release(reserve: Reserve): void {
  for (const giveUp of reserve.samples ?? []) giveUp();
  for (const lease of reserve.files.values()) lease.release();
  reserve.files.clear();
  reserve.samples = null;
}

/**
 * Loads what the stage's `<template>`s need and keeps it loaded, so that instantiating one never makes the stage wait.
 */
export class TemplatePreloader implements System {
  static readonly id = 'load-ahead';
  readonly #runtime: Runtime;
  readonly #reserves = new Map<HTMLTemplateElement, Reserve>();
  readonly #observer = new MutationObserver((records) => this.#notice(records));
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
    this.#notice(this.#observer.takeRecords());
    for (const { awaited } of this.#reserves.values()) if (awaited.size) return true;
    return false;
  }

  /** A restart retries the files that failed. */
  load(_state: unknown, restarting: boolean): void {
    if (!restarting) return;
    for (const [template, old] of [...this.#reserves]) {
      if (![...old.files.values()].some(({ value }) => isIncomplete(value))) continue;
      // Acquire the new resources before releasing the old, so that the files that did load are kept.
      this.#reserves.delete(template);
      this.#add(template, true);
      release(old);
    }
  }

  dispose(): void {
    this.#observer.disconnect();
    for (const template of this.#reserves.keys()) this.#delete(template);
  }

  #notice(records: readonly MutationRecord[]): void {
    if (!records.length) return;
    for (const { addedNodes } of records) {
      for (const node of addedNodes) {
        if (node instanceof HTMLTemplateElement) this.#add(node);
        else if (node instanceof Element && node.firstElementChild)
          for (const template of node.querySelectorAll('template')) this.#add(template);
      }
    }
    for (const template of this.#reserves.keys()) if (!template.isConnected) this.#delete(template);
  }

  #add(template: HTMLTemplateElement, retrying = false): void {
    if (this.#reserves.has(template) || !template.isConnected) return;
    const reserve: Reserve = { files: new Map(), awaited: new Set(), samples: [], retrying };
    this.#reserves.set(template, reserve);
    this.#scan(template, baseOf(template), reserve);
  }

  #delete(template: HTMLTemplateElement): void {
    const reserve = this.#reserves.get(template);
    if (!reserve) return;
    this.#reserves.delete(template);
    release(reserve);
  }

  #scan(template: HTMLTemplateElement, base: string | undefined, reserve: Reserve): void {
    const { content } = template;
    const defaults = parametersOf(template);
    let hasShaders = false;
    const preloader: Preloader = {
      runtime: this.#runtime,
      shaders: () => void (hasShaders = true),
      file: (tag, attribute, kind, options = {}) => {
        const address = fillIn(tag.getAttribute(attribute) ?? '', (name) => parameterIn(defaults, name)).trim();
        // An address with a parameter that has no default is known only on instantiation.
        if (!address || address.includes('{') || tag.matches('[loading="lazy" i]')) return;
        this.#take(kind, addressFrom(base, address), reserve, options);
      },
    };
    for (const [selector, preload] of plugins().flatMap((plugin) => Object.entries(plugin.preload ?? {})))
      for (const tag of content.querySelectorAll(selector)) preload(tag, preloader);
    if (hasShaders) warmUp.use(this.#runtime, (system) => reserve.samples?.push(system.add(template, base)));
    for (const inner of content.querySelectorAll('template')) this.#scan(inner, base, reserve);
  }

  #take<T>(kind: FileKind<T>, address: string, reserve: Reserve, { required, arrived }: PreloadOptions<T>): void {
    const { files, awaited, retrying } = reserve;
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
    const giveUp = (): void => {
      lease.release();
      end?.();
    };
    files.set(address, { value: file, release: giveUp });
    const arrive = (): void => {
      awaited.delete(address);
      if (files.has(address) && file.value instanceof HTMLTemplateElement)
        this.#scan(file.value, baseOf(file.value), reserve);
      end?.();
    };
    if (pending) void file.done.then(arrive);
    else arrive();
  }
}
