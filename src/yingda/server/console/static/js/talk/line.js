// A signed WebSocket to AIUI's v3 endpoint, opened again whenever it drops.
import { api } from "../lib/api.js";
import { t } from "../lib/i18n.js";

const RECONNECT_MS = 3000;

export class Line {
  #opening = null;
  #timer;
  #closed = false;

  constructor(appId, options, onMessage, onDrop) {
    Object.assign(this, { appId, options, onMessage, onDrop });
    this.socket();
  }

  /** Resolves to an open socket. */
  socket() {
    clearTimeout(this.#timer);
    if (!this.#opening) {
      this.#opening = this.#open();
      this.#opening.catch((error) => this.#drop(error));
    }
    return this.#opening;
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#opening?.then(
      (socket) => socket.close(),
      () => {},
    );
  }

  async #open() {
    const signed = await api.get("apps/aiui-query", { app: this.appId });
    const url = new URL(`v3/aiint/sos?${signed}&${new URLSearchParams(this.options)}`, location.href);
    const socket = new WebSocket(url.href.replace("http", "ws"));
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => this.#closed || this.onMessage(new TextDecoder().decode(data));
    await new Promise((resolve, reject) => {
      socket.onopen = resolve;
      socket.onclose = () => reject(new Error(t("The server cannot be reached.")));
    });
    socket.onclose = () => this.#drop(new Error(t("The connection to the server was lost.")));
    return socket;
  }

  #drop(error) {
    if (this.#closed) return;
    this.#opening = null;
    this.onDrop(error);
    const hopeless = error.status === 401 || error.status === 404; // signed out, or the app was revoked
    if (!hopeless) this.#timer = setTimeout(() => this.socket(), RECONNECT_MS);
  }
}
