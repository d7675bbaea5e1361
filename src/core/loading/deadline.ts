/** How long a download may go without a byte. */
const MAX_IDLE_SECONDS = 30;

interface Watch {
  idleSeconds: number;
  /** True if the transfer cannot report progress. */
  readonly opaque: boolean;
}

/** The page's transfers, oldest first. */
const watches = new Set<Watch>();

/** Resets idle timers. Browsers queue requests, so one that waits behind an active transfer has not stalled. */
function noteProgress(moving: Watch): void {
  let behind = false;
  for (const watch of watches) {
    behind ||= watch === moving;
    if (behind || watch.opaque) watch.idleSeconds = 0;
  }
}

async function watched<T>(watch: Watch, seconds: number, transfer: () => Promise<T>): Promise<T> {
  let timer = 0;
  const stalled = new Promise<never>((_, reject) => {
    // Ticks are counted, not time, so a page that was busy or asleep for a minute has waited one second.
    timer = setInterval(() => {
      if (!document.hidden && ++watch.idleSeconds >= seconds)
        reject(new Error(`the server sent nothing for ${seconds} seconds`));
    }, 1000);
  });
  watches.add(watch);
  try {
    return await Promise.race([transfer(), stalled]);
  } finally {
    clearInterval(timer);
    watches.delete(watch);
  }
}

/** Rejects if `transfer` stops calling `progressed`. Time during which the page is hidden or busy does not count. */
export function withProgressDeadline<T>(transfer: (progressed: () => void) => Promise<T>): Promise<T> {
  const watch = { idleSeconds: 0, opaque: false };
  return watched(watch, MAX_IDLE_SECONDS, () => transfer(() => noteProgress(watch)));
}

/**
 * For a transfer that reports no progress, such as `import()`. Its timer runs only while no other download makes
 * progress.
 */
export function withDeadline<T>(transfer: () => Promise<T>, seconds = 2 * MAX_IDLE_SECONDS): Promise<T> {
  return watched({ idleSeconds: 0, opaque: true }, seconds, transfer);
}
