/** What `action` resolves to, and what was posted to workers meanwhile. */
export async function tasksDuring(action) {
  const tasks = [];
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (task, ...rest) {
    tasks.push(task);
    postMessage.call(this, task, ...rest);
  };
  try {
    return { result: await action(), tasks };
  } finally {
    Worker.prototype.postMessage = postMessage;
  }
}
