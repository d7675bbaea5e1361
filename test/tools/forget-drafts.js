import { nextTask } from '../support/page.js';

/** Removes the stages, each of which then leaves its edits as a draft, and deletes the drafts. */
export async function forgetDrafts() {
  for (const stage of document.querySelectorAll('hybrid-stage')) stage.remove();
  await nextTask();
  for (const key of Object.keys(localStorage)) if (key.includes('draft')) localStorage.removeItem(key);
}
