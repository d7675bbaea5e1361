import type { Page } from 'puppeteer-core';

/** One entry of scripted input. Its click comes first, then its drag, its key and its steps. */
export interface InputEntry {
  /** A CSS selector of a button or other HTML, or a point of the window in pixels. */
  click?: string | [x: number, y: number];
  /** Two points of the window. The pointer is pressed, moved and let go, and one step follows each of those. */
  drag?: [from: [x: number, y: number], to: [x: number, y: number]];
  /** A key to press and let go, by its `KeyboardEvent.code`. */
  key?: string;
  /** The actions that are held for this entry's steps: `true` for a button, and `[x, y]` for an axis. */
  hold?: Record<string, boolean | number | [x: number, y: number]>;
  /** Whose actions they are. The default is 1. */
  player?: number;
  /** The default is 1 with `hold`, and otherwise 0. */
  steps?: number;
}

export interface Result {
  tick: number;
  hash: string;
  /** `stage.vars`, as JSON has them. */
  vars: Record<string, unknown>;
  /** The stage's problems, the page's uncaught errors, and the files that the page could not load. */
  problems: string[];
  /** Whether the game waits for its player, as at a title or an ending. */
  paused: boolean;
}

export interface OpenOptions {
  /** The folder that is served. The default is the smallest that holds the page and the files that it names. */
  root?: string;
  /** The window's size in pixels. The default is `[1280, 720]`. */
  size?: [width: number, height: number];
  /** The seconds without progress after which the page counts as hung. The default is 60. */
  timeout?: number;
  /** Called several times a second during a run. */
  onProgress?(done: number, total: number): void;
}

export interface PlayOptions extends OpenOptions {
  /** The least number of steps to take: 600 unless there is `input`. With `replay`, the most that it may have. */
  steps?: number;
  input?: InputEntry[];
  /** A recording, as `stage.record()` makes it. */
  replay?: Uint8Array;
  /** Where to write a PNG of the last frame. */
  screenshot?: string;
}

/** A page in a headless browser, whose stage steps only when it is told to. */
export interface Game {
  /** Puppeteer's page, on which the stage is `window.stage`. */
  readonly page: Page;
  /** Gives input and takes its steps, but none while the game is paused. Resolves to the state after it. */
  input(...entries: InputEntry[]): Promise<Result>;
  /** Plays a recording to its end. It is refused if it has more than `maxSteps` steps, which are 1,000,000 by default. */
  replay(file: Uint8Array, maxSteps?: number): Promise<Result>;
  result(): Promise<Result>;
  /** Draws a frame, and writes the window to a PNG file. */
  screenshot(path: string): Promise<void>;
  /** Ends the browser and the server. */
  close(): Promise<void>;
}

/** Opens an HTML file, a folder's `index.html` or an HTTP address, and waits for its first stage to start. */
export function openGame(page: string | URL, options?: OpenOptions): Promise<Game>;

/** Opens a page, runs it and closes it. Rejects if the run does not finish. */
export function play(page: string | URL, options?: PlayOptions): Promise<Result>;
