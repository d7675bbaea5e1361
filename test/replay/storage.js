export async function clearStorage() {
  localStorage.clear();
  await new Promise((resolve) => (indexedDB.deleteDatabase('hybrid-stage').onsuccess = resolve));
}

/** Replaces a browser method while `work` runs. The replacement receives a function that calls the original. */
export async function replacing(owner, name, replacement, work) {
  const original = owner[name];
  owner[name] = function (...args) {
    return replacement.call(this, () => original.apply(this, args), ...args);
  };
  try {
    return await work();
  } finally {
    owner[name] = original;
  }
}

/** Runs `work` without failing the test on an error that a listener throws. */
export async function toleratingErrors(work) {
  const { onerror } = window;
  const silence = (event) => event.preventDefault();
  window.onerror = null;
  addEventListener('error', silence);
  try {
    return await work();
  } finally {
    window.onerror = onerror;
    removeEventListener('error', silence);
  }
}

const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));

/** Passes `work` the slots' object store, as the first release created it. */
export async function withStore(work) {
  const opening = indexedDB.open('hybrid-stage', 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore('saves');
  const database = await result(opening);
  const answer = await result(work(database.transaction('saves', 'readwrite').objectStore('saves')));
  database.close();
  return answer;
}
