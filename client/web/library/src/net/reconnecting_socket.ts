import WebSocket from "isomorphic-ws";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3_000;
// The daemon sends its status four times a second. Silence is counted in checks and not by the
// clock, so that a program which was busy for a while does not blame the network.
const CHECK_PERIOD_MS = 500;
const CHECKS_UNTIL_QUIET = 3;
const CHECKS_UNTIL_DEAD = 16;

export interface SocketListener {
  opened(): void;
  received(bytes: Uint8Array): void;
  /** Nothing has come for longer than is normal. The connection may yet recover. */
  quiet(): void;
  closed(): void;
}

/** A WebSocket that opens itself again whenever it closes or falls silent. */
export class ReconnectingSocket {
  receivedBytes = 0;
  private socket: WebSocket | undefined;
  private retryMs = FIRST_RETRY_MS;
  private retryTimer: ReturnType<typeof setTimeout> | undefined;
  private checkTimer: ReturnType<typeof setInterval> | undefined;
  private silentChecks = 0;

  constructor(
    private readonly url: URL,
    private readonly listener: SocketListener,
  ) {}

  open(): void {
    this.close();
    const socket = new WebSocket(this.url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.listener.opened();
    };
    socket.onmessage = ({ data }) => {
      this.silentChecks = 0;
      if (!(data instanceof ArrayBuffer)) return;
      this.receivedBytes += data.byteLength;
      this.listener.received(new Uint8Array(data));
    };
    // A close follows every error, but Node.js throws one that has no listener.
    socket.onerror = () => undefined;
    socket.onclose = () => {
      this.reopen();
    };
    this.socket = socket;
    this.silentChecks = 0;
    this.checkTimer = setInterval(() => {
      if (++this.silentChecks === CHECKS_UNTIL_QUIET) this.listener.quiet();
      if (this.silentChecks === CHECKS_UNTIL_DEAD) this.reopen();
    }, CHECK_PERIOD_MS);
  }

  send(bytes: Uint8Array): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(bytes);
  }

  /** The connection has proved useful, so the next retry may be quick again. */
  resetBackoff(): void {
    this.retryMs = FIRST_RETRY_MS;
  }

  reopen(): void {
    if (this.socket === undefined) return;
    this.close();
    this.retryTimer = setTimeout(() => {
      this.open();
    }, this.retryMs);
    this.retryMs = Math.min(2 * this.retryMs, LONGEST_RETRY_MS);
    this.listener.closed();
  }

  /** Until the next `open`, and without telling the listener. */
  close(): void {
    clearTimeout(this.retryTimer);
    clearInterval(this.checkTimer);
    const { socket } = this;
    if (socket === undefined) return;
    // Closing a dead connection can take minutes, so nothing waits for it.
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.socket = undefined;
  }
}
