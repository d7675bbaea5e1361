/** Those after which a browser may let a page make sound. Safari wants the context started inside one. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'click', 'keydown'];
/** Many sounds at once are squeezed under full scale, where they would crackle. */
const LIMITER = { threshold: -3, knee: 0, ratio: 20, attack: 0.002, release: 0.15 };
/** Undoes the gain that Web Audio's compressor adds at those settings. */
const LIMITER_TRIM = 0.82;

/** Whether a context would start. One made any sooner gets a warning from the browser. */
function isAllowed(): boolean {
  const { userActivation, getAutoplayPolicy } = navigator as Partial<Navigator> & {
    getAutoplayPolicy?: (type: string) => string;
  };
  return userActivation?.hasBeenActive === true || getAutoplayPolicy?.call(navigator, 'audiocontext') === 'allowed';
}

/** One stage's way to the speakers. It has its own context, so that pausing it pauses nothing else. */
export class AudioOutput {
  #context: AudioContext | null = null;
  #master: GainNode | null = null;
  #running = true;
  #volume = 1;

  /** @param unlocked - Called after each gesture that lets it play. */
  constructor(page: Document, signal: AbortSignal, unlocked: () => void) {
    const hear = ({ isTrusted }: Event): void => {
      if (!isTrusted || ('userActivation' in navigator && !isAllowed())) return;
      this.#open();
      if (this.#running && this.#context?.state !== 'running') this.#apply();
      unlocked();
    };
    for (const type of GESTURES) page.addEventListener(type, hear, { capture: true, passive: true, signal });
  }

  /** What voices connect to; null until the browser allows sound. */
  get input(): GainNode | null {
    if (!this.#master && isAllowed()) this.#open();
    return this.#master;
  }

  set(running: boolean, volume: number): void {
    if (volume !== this.#volume && this.#master) this.#master.gain.value = volume;
    this.#volume = volume;
    if (running === this.#running) return;
    this.#running = running;
    this.#apply();
  }

  close(): void {
    this.#context?.close().catch(() => undefined);
    this.#context = this.#master = null;
  }

  #open(): void {
    if (this.#context || typeof AudioContext === 'undefined') return;
    const context = (this.#context = new AudioContext());
    this.#master = new GainNode(context, { gain: this.#volume });
    this.#master
      .connect(new DynamicsCompressorNode(context, LIMITER))
      .connect(new GainNode(context, { gain: LIMITER_TRIM }))
      .connect(context.destination);
    if (!this.#running) this.#apply();
  }

  #apply(): void {
    // Both reject if the context is closed first, or there is no device, and then there is nothing to do.
    this.#context?.[this.#running ? 'resume' : 'suspend']().catch(() => undefined);
  }
}
