// Does a WebSocket's work with server-sent events and posts, for a phone: iOS may refuse a WebSocket under the
// referee's own certificate.

export class EventSocket {
  /** @type {(message: MessageEvent) => void} */
  onmessage = () => {};
  onclose = () => {};

  constructor(path) {
    this.path = `${path}/${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
    this.events = new EventSource(this.path);
    this.events.onmessage = (message) => this.onmessage(message);
    this.events.onerror = () => this.close();
    this.closed = false;
    /** @type {Promise<any>} */
    this.sending = Promise.resolve();
  }

  get readyState() {
    return this.events.readyState === EventSource.OPEN ? WebSocket.OPEN : WebSocket.CLOSED;
  }

  /** Each text waits for the one before it, so that they arrive in order. */
  send(text) {
    this.sending = this.sending
      .then(() => fetch(`${this.path}?ack=${text}`, { method: "POST" }))
      .then((answer) => answer.ok || this.close())
      .catch(() => this.close());
  }

  close() {
    if (this.closed) return;
    this.closed = true;
    this.events.close();
    this.onclose();
  }
}
