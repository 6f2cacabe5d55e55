const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3_000;
/** The daemon sends its status several times a second, so this much silence is a dead link. */
const SILENCE_MS = 15_000;

export interface LinkListener {
  opened(): void;
  received(bytes: Uint8Array): void;
  closed(): void;
}

/** A WebSocket that opens itself again whenever it closes or falls silent. */
export class Link {
  receivedBytes = 0;
  private socket: WebSocket | undefined;
  private retryMs = FIRST_RETRY_MS;
  private silenceTimer: number | undefined;

  constructor(
    private readonly url: URL,
    private readonly listener: LinkListener,
  ) {
    this.open();
  }

  send(bytes: Uint8Array): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(bytes);
  }

  /** The link has proved useful, so the next retry may be quick again. */
  resetBackoff(): void {
    this.retryMs = FIRST_RETRY_MS;
  }

  reopen(): void {
    if (this.socket === undefined) return;
    this.close();
    setTimeout(() => {
      this.open();
    }, this.retryMs);
    this.retryMs = Math.min(2 * this.retryMs, LONGEST_RETRY_MS);
    this.listener.closed();
  }

  /** For good, and without telling the listener. */
  close(): void {
    const { socket } = this;
    if (socket === undefined) return;
    // Closing a dead connection can take minutes, so nothing waits for it.
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.socket = undefined;
    clearTimeout(this.silenceTimer);
  }

  private open(): void {
    const socket = new WebSocket(this.url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.listener.opened();
    };
    socket.onmessage = ({ data }: MessageEvent<unknown>) => {
      this.watchForSilence();
      if (!(data instanceof ArrayBuffer)) return;
      this.receivedBytes += data.byteLength;
      this.listener.received(new Uint8Array(data));
    };
    socket.onclose = () => {
      this.reopen();
    };
    this.socket = socket;
    this.watchForSilence();
  }

  private watchForSilence(): void {
    clearTimeout(this.silenceTimer);
    this.silenceTimer = window.setTimeout(() => {
      this.reopen();
    }, SILENCE_MS);
  }
}
