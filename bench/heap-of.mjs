/** The bytes that survive a collection in a page: script objects, the DOM's own, and array buffers. */
export async function heapOf(page) {
  const session = await page.createCDPSession();
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, embedderHeapUsedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return { script: usedSize, dom: embedderHeapUsedSize, buffers: backingStorageSize };
}
