/** A page's bytes after garbage collection: script objects, DOM objects and array buffers. */
export async function heapOf(page) {
  const session = await page.createCDPSession();
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, embedderHeapUsedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return { script: usedSize, dom: embedderHeapUsedSize, buffers: backingStorageSize };
}
