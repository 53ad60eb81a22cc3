// With --lag, every request, answer and frame may be late, so a test that doesn't wait for one fails.
{
  const MOST_MS = 250;
  const delay = () => new Promise((over) => setTimeout(over, Math.max(0, 2 * Math.random() - 1) * MOST_MS));
  const copies = new WeakSet();
  const promptFetch = fetch;

  window.fetch = async (...asked) => {
    await delay();
    return promptFetch(...asked).finally(delay);
  };

  window.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given);
      let inOrder = Promise.resolve();
      const holdBack = (event) => {
        if (copies.has(event)) return;
        event.stopImmediatePropagation();
        const copy = new event.constructor(event.type, event);
        copies.add(copy);
        inOrder = Promise.all([inOrder, delay()]).then(() => this.dispatchEvent(copy));
      };
      this.addEventListener("message", holdBack);
      this.addEventListener("close", holdBack);
    }
  };
}
