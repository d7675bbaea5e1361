import { download, refuseWebPage } from '../../../assets/cache/download.js';
import { jsonOf, textOf } from '../../../assets/formats/text.js';
import { causeOf } from '../../../core/diagnostics/problems.js';
import { Budget, TooLarge } from './budget.js';
import { Fields } from './fields.js';
import { loadBeside } from './paths.js';
import { readXml, type XmlKind } from './xml.js';

const MAX_WARNINGS = 8;

/** A tileset or a template that has a file of its own. */
export interface OwnFile {
  readonly fields: Fields;
  readonly url: URL;
}

/** The state of loading one map and all the files that it refers to. */
export class MapLoad extends Budget {
  readonly missingTemplates = new Set<string>();
  readonly #warnings = new Set<string>();
  readonly #files = new Map<string, Promise<unknown>>();

  /** The warnings, sorted so that their order does not depend on the downloads. */
  get warnings(): string[] {
    const all = [...this.#warnings].sort();
    const more = all.splice(MAX_WARNINGS).length;
    return more ? [...all, `it has ${more} more such flaws`] : all;
  }

  note(warning: string): void {
    this.#warnings.add(warning);
  }

  /** Loads an optional part of the map. If that fails, records a warning and returns null. */
  async optional<T>(what: string, part: () => Promise<T>): Promise<T | null> {
    try {
      return await part();
    } catch (error) {
      if (error instanceof TooLarge) throw error;
      this.note(`${what} could not be loaded: ${causeOf(error)}`);
      return null;
    }
  }

  /** Loads a file only once, however often it is referenced. */
  once<T>(key: readonly unknown[], load: () => Promise<T>): Promise<T> {
    const name = key.join('\n');
    if (!this.#files.has(name)) {
      this.spend('images, tileset files and templates');
      this.#files.set(name, load());
    }
    return this.#files.get(name) as Promise<T>;
  }

  /** Parses a file as JSON or XML, by its content and not its extension. */
  parse(bytes: ArrayBuffer, kind: XmlKind, subject?: string): unknown {
    this.spend('bytes in its files', bytes.byteLength);
    const warnings: string[] = [];
    const text = textOf(bytes, warnings, subject);
    for (const warning of warnings) this.note(warning);
    return /^\s*</.test(text) ? readXml(text, kind, this) : jsonOf(bytes, [], subject);
  }

  file(kind: XmlKind, path: string, base: URL): Promise<OwnFile> {
    return this.once([kind, path, base], async () => {
      const [bytes, url] = await loadBeside(path, base, async (address) => {
        const found = await download(address);
        refuseWebPage(found, `a Tiled ${kind}`);
        return found;
      });
      const where = `the ${kind} "${path}"`;
      return { fields: new Fields(this.parse(bytes, kind, where), where), url };
    });
  }
}
