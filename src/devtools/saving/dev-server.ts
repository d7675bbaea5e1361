import { MEGABYTES } from '../../assets/cache/size-limits.js';

/** What cli/dev/dev-client.browser.js leaves in a page that `hybrid-stage dev` has served. */
interface DevClient {
  readonly project: string;
  readonly versions: Map<string, string | null>;
  readonly holds: Set<() => boolean>;
  saving: Promise<unknown>;
}

const own = (name: string): string => `${location.origin}/.hybrid-stage/${name}`;

/** It rejects with the cause in plain words. */
async function request<T>(url: string, options?: RequestInit): Promise<T> {
  const response = await fetch(url, options).catch((cause: unknown) => {
    throw new Error('hybrid-stage dev does not answer; start it again', { cause });
  });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as T;
}

/** Throws for a .gltf file whose buffers or images are in other files, since the copy would not find them. */
async function refuseSplitModel(file: File): Promise<void> {
  const isSplit = /\.gltf$/i.test(file.name) && /"uri"\s*:\s*"(?!data:|https?:)/.test(await file.text());
  if (isSplit) throw new Error('it needs other files; drop a .glb, or copy its folder into the game');
}

/** The `hybrid-stage dev` that has served this page. */
export class DevServer {
  readonly #client: DevClient;

  private constructor(client: DevClient) {
    this.#client = client;
  }

  /** Null if another server, or none, has served the page. The server's script is the last thing in the page. */
  static async find(): Promise<DevServer | null> {
    if (document.readyState === 'loading')
      await new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve));
    const { hybridStageDev } = globalThis as { hybridStageDev?: DevClient };
    return hybridStageDev?.holds ? new DevServer(hybridStageDev) : null;
  }

  /** Names the folder that is served. */
  get project(): string {
    return this.#client.project;
  }

  /** A change on disk does not reload the page while `holds` returns true. */
  holdReload(holds: () => boolean, signal: AbortSignal): void {
    this.#client.holds.add(holds);
    signal.addEventListener('abort', () => this.#client.holds.delete(holds));
  }

  /** Makes the page's reaction to changes on disk wait for a save, whose own writes are among them. */
  waitFor(saving: Promise<unknown>): void {
    this.#client.saving = Promise.allSettled([this.#client.saving, saving]);
  }

  serves(url: string): boolean {
    return new URL(url).origin === location.origin;
  }

  /** Whether a file is still as the page loaded it, or last saved it. */
  isUnchanged(url: string, etag: string | null): boolean {
    return etag === `"${this.#client.versions.get(new URL(url).pathname)}"`;
  }

  /** Rejects unless the server runs, and on the same folder. It may have been restarted, so the token is fetched each time. */
  async token(): Promise<string> {
    const { token, project } = await request<{ token: string; project: string }>(own('session'));
    if (project !== this.project) throw new Error('hybrid-stage dev now serves another folder at this address');
    return token;
  }

  /** Replaces a file, unless it has changed since it was read with this `etag`. */
  async write(url: string, body: Uint8Array<ArrayBuffer>, etag: string | null): Promise<void> {
    const headers = { 'x-hybrid-stage-token': await this.token(), 'if-match': etag ?? '' };
    const { version } = await request<{ version: string }>(url, { method: 'PUT', headers, body });
    // After a merge the page lacks what was changed on disk, so it stays out of date and is reloaded.
    if (this.isUnchanged(url, etag)) this.#client.versions.set(new URL(url).pathname, version);
  }

  async files(): Promise<string[]> {
    return (await request<string[]>(own('files'))).map((pathname) => location.origin + pathname);
  }

  /** Copies a file into `assets/` beside the page, and resolves to its URL. */
  async store(file: File): Promise<string> {
    if (!file.size) throw new Error('it is empty, or a folder');
    if (file.size > MEGABYTES.file * 2 ** 20) throw new Error(`it is larger than ${MEGABYTES.file} MB`);
    await refuseSplitModel(file);
    // These signs have a meaning in an address or in a template.
    const name = file.name.replace(/^\.+/, '').replace(/[\s#%?{}\\/:;,"'<>&]+/g, '-');
    const url = new URL(`assets/${encodeURIComponent(name)}`, location.href).href;
    const headers = { 'x-hybrid-stage-token': await this.token() };
    return (
      location.origin + (await request<{ pathname: string }>(url, { method: 'POST', headers, body: file })).pathname
    );
  }
}
