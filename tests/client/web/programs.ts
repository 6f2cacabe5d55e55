// Runs the real programs, from the folder that is the test's first argument.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve as resolvePath } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";

export function scratchFile(t: TestContext, name: string): string {
  const folder = mkdtempSync(join(tmpdir(), "phalanx-viewer-"));
  t.after(() => {
    rmSync(folder, { recursive: true });
  });
  return join(folder, name);
}

/** A program that is killed if it outlives its test. */
export class Program {
  /** Null if a signal ended it. */
  readonly exitStatus: Promise<unknown>;
  readonly firstLine: Promise<string>;
  /** What a program that is typed to has said on stderr. */
  errors = "";
  private readonly lastLine: Promise<string>;
  private readonly child: ChildProcess;

  constructor(
    t: TestContext,
    name: "phalanx" | "phalanxd" | "/usr/bin/env",
    args: readonly string[],
    input?: "typed",
  ) {
    const child = spawn(resolvePath(process.argv[2], name), args, {
      stdio: input === "typed" ? "pipe" : ["ignore", "pipe", "inherit"],
    });
    this.child = child;
    this.exitStatus = once(child, "exit").then(([status]: unknown[]) => status);
    child.stderr?.on("data", (bytes: Buffer) => (this.errors += bytes.toString()));
    if (child.stdout === null) throw new Error(`${name} has no stdout`);
    const lines = createInterface(child.stdout);
    this.firstLine = new Promise((resolve) => {
      lines.once("line", resolve).once("close", resolve.bind(null, ""));
    });
    let latest = "";
    lines.on("line", (line) => (latest = line));
    this.lastLine = once(lines, "close").then(() => latest);
    t.after(() => this.stop("SIGKILL"));
  }

  type(line: string): void {
    this.child.stdin?.write(`${line}\n`);
  }

  /** The JSON on its last line. */
  async result(): Promise<unknown> {
    return JSON.parse(await this.lastLine);
  }

  stop(signal: "SIGTERM" | "SIGKILL"): Promise<unknown> {
    this.child.kill(signal);
    return this.exitStatus;
  }
}

export interface Daemon {
  readonly program: Program;
  readonly tcp: string;
  readonly http: string;
}

export async function startDaemon(
  t: TestContext,
  args: readonly string[],
  http = "127.0.0.1:0",
): Promise<Daemon> {
  const addresses = ["--listen", "127.0.0.1:0", "--http", http];
  // Without a GPU one picture can stop a page for seconds.
  const frugal = ["--threads", "1", "--heartbeat-timeout", "90", "--log-level", "warning"];
  const program = new Program(t, "phalanxd", [...args, ...addresses, ...frugal]);
  const ready = await program.firstLine;
  if (ready === "") throw new Error("phalanxd ended before it was ready");
  return { ...(JSON.parse(ready) as { tcp: string; http: string }), program };
}
