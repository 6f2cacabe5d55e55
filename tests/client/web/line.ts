// A network line to a daemon, which a test can cut.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import type { TestContext } from "node:test";

export class Line {
  address = "";
  /** While it is false, that direction loses all that is sent and closes nothing. */
  carries = { toDaemon: true, toClient: true };
  private readonly sockets = new Set<Socket>();

  static async to(t: TestContext, daemon: string): Promise<Line> {
    const line = new Line();
    const [host, port] = daemon.split(":");
    const server = createServer((client) => {
      const upstream = connect(Number(port), host);
      line.carry(client, upstream, "toDaemon");
      line.carry(upstream, client, "toClient");
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    line.address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
    t.after(() => {
      line.mend();
      server.close();
    });
    return line;
  }

  cut(): void {
    this.carries = { toDaemon: false, toClient: false };
  }

  /** The connections that have lost bytes are closed, and new ones work. */
  mend(): void {
    for (const socket of this.sockets) socket.destroy();
    this.carries = { toDaemon: true, toClient: true };
  }

  private carry(from: Socket, to: Socket, direction: keyof Line["carries"]): void {
    this.sockets.add(from);
    from.on("data", (bytes) => this.carries[direction] && to.write(bytes));
    from.on("error", () => to.destroy());
    from.on("close", () => to.end());
  }
}
