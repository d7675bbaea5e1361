const MOST_MEGABYTES = 256;

/** A few compressed bytes can stand for gigabytes, so this is asked before anything is unpacked. */
export function checkUnpacked(bytes: number, cure: string): void {
  const megabytes = Math.ceil(bytes / 1024 / 1024);
  if (megabytes > MOST_MEGABYTES)
    throw new Error(`it unpacks to ${megabytes} MB, and the limit is ${MOST_MEGABYTES} MB; ${cure}`);
}
