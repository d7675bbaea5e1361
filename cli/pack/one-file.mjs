import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { initSync, parse } from 'es-module-lexer';
import { attributeOf, textOf } from '../files/markup.mjs';
import { CSS_ADDRESS } from '../files/mentions.mjs';
import { asHtml, textIn } from '../files/text.mjs';
import { mediaTypeOf } from '../serving/media-types.mjs';
import { NOTICE } from './contents.mjs';
import { edited, ORIGIN, PageEdits, urlOf } from './page-edits.mjs';

/** @import { Pack } from './contents.mjs' */
/** @import { Edit } from './page-edits.mjs' */
/** @import { Element } from '../files/markup.mjs' */

export const MARK = '<meta name="generator" content="hybrid-stage pack">';

/** The attributes whose files the browser loads by itself, where no script can answer. */
const LOADED = /^((img|audio|video|source|track|input) src|video poster|(link|image) href)$/;
const RELATIVE = /^\.{0,2}\//;

/** @type {(code: string) => string} */
const inScriptTag = (code) => code.replace(/<(?=\/script|!--)/gi, '\\x3C');
/** @type {(data: unknown) => string} */
const asJson = (data) => JSON.stringify(data).replaceAll('<', '\\u003C');

/** A game as one HTML file. The kit reads no file under file://, so the page's `<base>` is `ORIGIN`. */
class OneFile {
  #pack;
  /** @type {Set<string>} The files that now stand in the place of their addresses, and that no script fetches. */
  #inlined = new Set();

  /** @param {Pack} pack */
  constructor(pack) {
    this.#pack = pack;
  }

  build() {
    const { files, page: path } = this.#pack;
    const page = this.#markup(path);
    const base = page.baseFor(urlOf(path));
    const importMap = { imports: {} };
    for (const element of page.elements.filter(({ tagName }) => tagName === 'script')) {
      if (attributeOf(element, 'type') !== 'importmap') this.#script(page, element, base);
      else {
        page.replace(element, '');
        Object.assign(importMap, JSON.parse(textOf(element)));
      }
    }
    const notices = [...files].filter(([name]) => NOTICE.test(posix.basename(name)));
    const rest = [...files.keys()].filter(
      (name) => name !== path && !this.#inlined.has(name) && !NOTICE.test(posix.basename(name)),
    );
    const isDecoder = (/** @type {string} */ name) => this.#pack.kit.has(name) && /(^|\/)decoders\//.test(name);
    const hasModules = page.elements.some((each) => attributeOf(each, 'type') === 'module');
    const isImported = (/** @type {string} */ name) =>
      /\.m?js$/.test(name) && !isDecoder(name) && (hasModules || name.endsWith('.mjs') || isModule(this.#text(name)));
    const [imported, data] = [true, false].map((wanted) => rest.filter((name) => isImported(name) === wanted));
    const modules = Object.fromEntries(imported.map((name) => [urlOf(name).href, this.#module(name)]));
    // Inside a page the classic script has no address, so it looks for its decoders beside the page.
    const isClassic = [...this.#inlined].some((name) => posix.basename(name) === 'hybrid-stage.js');
    const pathOf = (/** @type {string} */ name) =>
      isClassic && isDecoder(name) ? unescape(new URL(`decoders/${posix.basename(name)}`, base).pathname) : `/${name}`;
    const table = Object.fromEntries(data.map((name) => [pathOf(name), this.#dataUrl(name)]));
    const named = Object.entries(importMap.imports).map(([name, to]) => [name, modules[new URL(to, base).href] ?? to]);
    const imports = { ...modules, ...Object.fromEntries(named) };
    page.prepend(
      [
        `${MARK}<base href="${asHtml(base.href)}">`,
        `<script type="application/json">${asJson({ origin: ORIGIN, files: table })}</script>`,
        `<script>${readFileSync(new URL('one-file.browser.js', import.meta.url), 'utf8')}</script>`,
        `<script type="importmap">${asJson({ ...importMap, imports })}</script>`,
        ...notices.map(
          ([name, bytes]) => `<template data-notice="${asHtml(name)}">\n${asHtml(textIn(bytes))}</template>`,
        ),
      ].join('\n'),
    );
    return page.bytes;
  }

  /** @type {(address: string | undefined, base: URL) => string | undefined} The packed file at an address. */
  #fileAt(address, base) {
    const url =
      address?.trim() && !address.startsWith('#') && URL.canParse(address, base.href) && new URL(address, base);
    const name = url && url.origin === ORIGIN && unescape(url.pathname.slice(1));
    return name && this.#pack.files.has(name) ? name : undefined;
  }

  /** @param {string} name */
  #bytes(name) {
    return /** @type {Buffer} */ (this.#pack.files.get(name));
  }

  /** @param {string} name */
  #text(name) {
    return textIn(this.#bytes(name));
  }

  /** @type {(name: string, within?: string[]) => string} `within` lists the style sheets that import this one. */
  #dataUrl(name, within = []) {
    if (/\.html?$/i.test(name)) return dataUrl(name, this.#markup(name).bytes);
    if (!/\.css$/i.test(name)) return dataUrl(name, this.#bytes(name));
    this.#inlined.add(name);
    return dataUrl(name, within.includes(name) ? '' : this.#styles(this.#text(name), urlOf(name), [...within, name]));
  }

  /** @type {(css: string, base: URL, within?: string[]) => string} */
  #styles(css, base, within = []) {
    return css.replace(CSS_ADDRESS, (all, ...groups) => {
      const name = this.#fileAt(groups.slice(0, 5).join(''), base);
      return name ? `url(${this.#dataUrl(name, within)})` : all;
    });
  }

  /** @param {string} path - A page or a level. */
  #markup(path) {
    const page = new PageEdits(this.#bytes(path));
    const base = page.baseFor(urlOf(path));
    for (const element of page.elements) {
      const { tagName, attrs, childNodes } = element;
      if (tagName === 'style' && childNodes[0]) page.replace(childNodes[0], this.#styles(textOf(element), base));
      for (const { name, value } of attrs) {
        const file = LOADED.test(`${tagName} ${name}`) && this.#fileAt(value, base);
        const styles = name === 'style' ? this.#styles(value, base) : value;
        if (file && !/\.(html?|m?js)$/i.test(file)) page.setAttribute(element, name, this.#dataUrl(file));
        else if (styles !== value) page.setAttribute(element, name, styles);
      }
    }
    return page;
  }

  /** @type {(page: PageEdits, element: Element, base: URL) => void} */
  #script(page, element, base) {
    const name = this.#fileAt(attributeOf(element, 'src'), base);
    if (!name) return;
    const address = urlOf(name).href;
    if (posix.basename(name) === 'hybrid-stage.js') {
      const parts = [...this.#pack.kit].filter((each) => /(^|\/)hybrid-stage\.(?!module).+\.js$/.test(each));
      // A worker's file must not run on the page. The kit starts a copy of it from a blob.
      const chunks = parts.filter((each) => !this.#text(each).startsWith('/*! See THIRD-PARTY'));
      for (const each of [name, ...parts]) this.#inlined.add(each);
      page.replace(
        element,
        [...chunks, name].map((each) => `<script>${inScriptTag(this.#text(each))}</script>`).join('\n'),
      );
    } else if (attributeOf(element, 'type') === 'module') {
      // By its address, so that it runs once if another module imports it too.
      page.replace(element, `<script type="module">import ${asJson(address)};</script>`);
    } else {
      this.#inlined.add(name);
      page.setAttribute(element, 'src', dataUrl(name, this.#text(name)));
    }
  }

  /** @param {string} name - A module. In a data: URL it has no address of its own, so each of its imports gets a whole one. */
  #module(name) {
    const [code, own] = [this.#text(name), urlOf(name).href];
    const whole = `((to) => ${RELATIVE}.test(to) ? new URL(to, ${JSON.stringify(own)}).href : to)`;
    /** @type {(found: import('es-module-lexer').ImportSpecifier) => Edit[]} */
    const editsFor = ({ n: specifier = '', s: start, e: end, d: dynamic }) => {
      if (dynamic === -2) return [[start, end, `(${JSON.stringify({ url: own })})`]];
      if (dynamic >= 0)
        return [
          [start, start, `${whole}(`],
          [end, end, ')'],
        ];
      return RELATIVE.test(specifier) ? [[start, end, new URL(specifier, own).href.replaceAll("'", '%27')]] : [];
    };
    return dataUrl(name, edited(code, parse(code, name)[0].flatMap(editsFor)));
  }
}

/** @type {(name: string, content: string | Buffer) => string} */
const dataUrl = (name, content) =>
  `data:${mediaTypeOf(name).replace(' ', '')};base64,${Buffer.from(content).toString('base64')}`;

/** @type {(code: string) => boolean} */
const isModule = (code) => parse(code)[3];

/** @param {Pack} pack */
export function oneFileOf(pack) {
  initSync();
  return new OneFile(pack).build();
}
