import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { errorsOf, launchBrowser } from './browser.mjs';
import * as inPage from './in-page.mjs';
import { readInput, stepsOf } from './input.mjs';
import { siteOf } from './site.mjs';

/** @import { Browser, KeyInput, Page } from 'puppeteer-core' */
/** @import { Game, InputEntry, OpenOptions } from './index.mjs' */

const MAX_REPLAY_STEPS = 1_000_000;
const MAX_RECORDING_MEGABYTES = 32;

/** @implements {Game} */
export class HeadlessGame {
  page;
  #browser;
  #site;
  #errors;
  #seconds;
  #onProgress;
  /** Whether the player has clicked, pressed a key or taken a step. Until then a pause is the title's. */
  #begun = false;
  /** @type {Promise<unknown> | undefined} */
  #closed;

  /**
   * @param {string | URL} page
   * @param {OpenOptions} options
   */
  static async open(page, options) {
    const site = await siteOf(page, options.root);
    /** @type {HeadlessGame | undefined} */
    let game;
    try {
      const browser = await launchBrowser();
      game = new HeadlessGame(browser, (await browser.pages())[0], site, options);
      await game.#load(options.size ?? [1280, 720]);
      return game;
    } catch (error) {
      await (game ?? site).close();
      throw error;
    }
  }

  /**
   * @param {Browser} browser
   * @param {Page} page
   * @param {Awaited<ReturnType<typeof siteOf>>} site
   * @param {OpenOptions} options
   */
  constructor(browser, page, site, { timeout = 60, onProgress }) {
    this.page = page;
    this.#browser = browser;
    this.#site = site;
    this.#errors = errorsOf(page);
    this.#seconds = timeout;
    this.#onProgress = onProgress;
  }

  /** @param {InputEntry[]} input */
  async input(...input) {
    const entries = readInput(input);
    const total = stepsOf(entries);
    let done = 0;
    for (const { click, drag, key, hold = {}, player, steps } of entries) {
      if (click) await this.#answer(this.#click(click));
      else if (!this.#begun && (drag || (steps && !key))) await this.#passTitle();
      if (drag) await this.#answer(this.#drag(...drag));
      if (key) await this.#answer(this.page.keyboard.press(/** @type {KeyInput} */ (key)));
      this.#begun ||= Boolean(click || drag || key || steps);
      await this.#answer(this.page.evaluate(inPage.setActions, hold, player));
      await this.#step(steps, done, total);
      for (const problem of await this.#answer(this.page.evaluate(inPage.unknownActions, Object.keys(hold))))
        this.#errors.add(problem);
      const released = Object.fromEntries(Object.keys(hold).map((name) => [name, false]));
      await this.#answer(this.page.evaluate(inPage.setActions, released, player));
      done += steps;
    }
    return this.result();
  }

  /** @param {Uint8Array} file */
  async replay(file, maxSteps = MAX_REPLAY_STEPS) {
    if (file.length > MAX_RECORDING_MEGABYTES * 1e6)
      throw new Error(`the recording is over the limit of ${MAX_RECORDING_MEGABYTES} MB.`);
    const length = await this.#answer(this.page.evaluate(inPage.startReplay, Buffer.from(file).toString('base64')));
    if (length > maxSteps) throw new Error(`the recording has ${length} steps, and the limit is ${maxSteps}.`);
    await this.#step(length, 0, length);
    if (!(await this.#answer(this.page.evaluate(inPage.isReplayed))))
      throw this.#failure('the page stopped or paused the replay before its end');
    return this.result();
  }

  async result() {
    const state = await this.#answer(this.page.evaluate(inPage.stateOfStage));
    return { ...state, problems: [...state.problems, ...this.#errors] };
  }

  /** @param {string} path */
  async screenshot(path) {
    await this.#answer(this.page.evaluate(inPage.draw));
    const picture = await this.#answer(this.page.screenshot());
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, picture);
  }

  async close() {
    await (this.#closed ??= Promise.all([this.#browser.close(), this.#site.close()]));
  }

  /** @param {[number, number]} size */
  async #load([width, height]) {
    const { page } = this;
    page.setDefaultTimeout(0);
    await page.setViewport({ width, height });
    await page.evaluateOnNewDocument(inPage.holdStage);
    const response = await this.#answer(page.goto(this.#site.url), 'the page did not load');
    if (!response?.ok() || this.#isKitMissing()) throw this.#failure('the page did not load');
    const stage = await this.#answer(page.waitForSelector('>>> hybrid-stage'), 'the page showed no <hybrid-stage>');
    await this.#answer(page.evaluate(inPage.whenSettled, stage), 'the stage did not start');
  }

  #isKitMissing() {
    return [...this.#errors].some((error) => /\/hybrid-stage(\.module)?\.js could not be loaded/.test(error));
  }

  async #passTitle() {
    const isPaused = async () => (await this.result()).paused;
    if (await isPaused()) await this.#answer(this.page.keyboard.press('Enter'));
    if (await isPaused())
      throw this.#failure('the game starts paused, and Enter does not start it; begin the input with a "click"');
  }

  /** @param {NonNullable<InputEntry['click']>} target */
  async #click(target) {
    // The pointer finds what it is over in the last picture.
    if (Array.isArray(target)) return this.page.evaluate(inPage.draw).then(() => this.page.mouse.click(...target));
    for (const element of await this.page.$$(target)) if (await element.isVisible()) return element.click();
    throw this.#failure(`there is no "${target}" to click at tick ${(await this.result()).tick}`);
  }

  /**
   * @param {[number, number]} from
   * @param {[number, number]} to
   */
  async #drag(from, to) {
    const { page } = this;
    await page.evaluate(inPage.draw);
    await page.mouse.move(...from);
    for (const act of [() => page.mouse.down(), () => page.mouse.move(...to), () => page.mouse.up()]) {
      await act();
      await page.evaluate(inPage.takeSteps, 1);
    }
  }

  /**
   * Takes steps until there have been `count`, or the game pauses.
   * @param {number} count
   * @param {number} before - The steps that the run has taken, of its `total`.
   * @param {number} total
   */
  async #step(count, before, total) {
    for (let done = 0, movedAt = Date.now(); done < count;) {
      const where = `step ${before + done + 1} of ${total}`;
      const { taken, paused } = await this.#answer(
        this.page.evaluate(inPage.takeSteps, count - done),
        `the page hung at or soon after ${where}, and did not answer`,
      );
      done += taken;
      this.#onProgress?.(before + done, total);
      if (paused) return;
      if (taken) movedAt = Date.now();
      else if (Date.now() - movedAt > this.#seconds * 1000)
        throw this.#failure(`the stage did not take ${where} within ${this.#seconds} seconds`);
    }
  }

  /**
   * Waits for the browser, and ends it if it takes too long.
   * @template T
   * @param {Promise<T>} work
   * @returns {Promise<T>}
   */
  async #answer(work, failure = 'the page did not answer') {
    /** @type {NodeJS.Timeout | undefined} */
    let timer;
    /** @type {Promise<never>} */
    const late = new Promise((_, reject) => {
      timer = setTimeout(() => {
        reject(this.#failure(`${failure} within ${this.#seconds} seconds`));
        void this.close();
      }, this.#seconds * 1000);
    });
    return Promise.race([work, late]).finally(() => clearTimeout(timer));
  }

  /** @param {string} cause */
  #failure(cause) {
    return new Error([`${cause}.`, ...this.#errors].join('\n'));
  }
}
