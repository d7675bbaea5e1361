/** Events after which a browser may allow audio. Safari requires the context to be started inside such an event. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'click', 'keydown'];
/** A limiter keeps many simultaneous sounds under full scale, so that they do not clip. */
const LIMITER = { threshold: -3, knee: 0, ratio: 20, attack: 0.002, release: 0.15 };
/** Cancels the makeup gain that Web Audio's compressor adds at those settings. */
const LIMITER_TRIM = 0.82;

/** Whether the autoplay policy allows an `AudioContext` to start. Creating one earlier logs a browser warning. */
function isAllowed(): boolean {
  const { userActivation, getAutoplayPolicy } = navigator as Partial<Navigator> & {
    getAutoplayPolicy?: (type: string) => string;
  };
  return userActivation?.hasBeenActive === true || getAutoplayPolicy?.call(navigator, 'audiocontext') === 'allowed';
}

/** A stage's audio output. Each stage has its own context, so that pausing one does not pause the others. */
export class AudioOutput {
  #context: AudioContext | null = null;
  #master: GainNode | null = null;
  #running = true;
  #volume = 1;

  /** @param unlocked - Called after each user gesture that allows audio. */
  constructor(page: Document, signal: AbortSignal, unlocked: () => void) {
    const onGesture = ({ isTrusted }: Event): void => {
      if (!isTrusted || ('userActivation' in navigator && !isAllowed())) return;
      this.#open();
      if (this.#running && this.#context?.state !== 'running') this.#apply();
      unlocked();
    };
    for (const type of GESTURES) page.addEventListener(type, onGesture, { capture: true, passive: true, signal });
  }

  /** The node that voices connect to; null until the browser allows audio. */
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
    // Both reject if the context closes first or there is no audio device. Neither case needs handling.
    this.#context?.[this.#running ? 'resume' : 'suspend']().catch(() => undefined);
  }
}
