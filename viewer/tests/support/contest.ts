import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";
import { arena, BINARY } from "./arena.ts";

const CONNECT_FOUR = resolve(import.meta.dirname, "../../../examples/games/connect4.py");

/** A running `arena serve`, whose folder also holds `connect4.py`. */
export class Contest {
  private constructor(
    readonly url: string,
    private readonly folder: string,
    private readonly server: ChildProcess,
  ) {}

  static async open(tournament: string): Promise<Contest> {
    const folder = mkdtempSync(join(tmpdir(), "arena-contest-"));
    writeFileSync(join(folder, "tournament.toml"), tournament);
    copyFileSync(CONNECT_FOUR, join(folder, "connect4.py"));
    const server = spawn(BINARY, ["serve", "--listen", "127.0.0.1:0"], {
      cwd: folder,
      stdio: ["ignore", "pipe", "pipe"],
    });
    const log = text(server.stderr);
    const [greeting] = await Promise.race([once(server.stdout, "data"), log.then(() => [])]);
    if (!greeting) throw new Error(`the server did not start: ${await log}`);
    const url = `${greeting}`.trim().replace(/.* at /, "");
    return new Contest(url.replace(/\/$/, ""), folder, server);
  }

  admin(...args: string[]) {
    return JSON.parse(arena(this.folder, "admin", "--json", ...args));
  }

  write(name: string, contents: string): void {
    writeFileSync(join(this.folder, name), contents);
  }

  /** Uploads a bot, and waits until it is accepted. Gives the submission's id. */
  async enter(token: string, bot: File): Promise<number> {
    const body = new FormData();
    body.set("bot", bot);
    const { id } = await this.api("submissions", token, body);
    await expect
      .poll(async () => (await this.api(`submissions/${id}`, token)).status)
      .toBe("accepted");
    return id;
  }

  /** `path` starts after `/api/v1/`. It is a POST if it has a body. */
  async api(path: string, token: string, body?: FormData | string) {
    const headers = { authorization: `Bearer ${token}` };
    const options = body === undefined ? { headers } : { headers, body, method: "POST" };
    const response = await fetch(`${this.url}/api/v1/${path}`, options);
    if (!response.ok) throw new Error(await response.text());
    return JSON.parse(await response.text());
  }

  async close(): Promise<void> {
    this.server.kill("SIGKILL");
    await once(this.server, "exit");
    rmSync(this.folder, { recursive: true, maxRetries: 5 });
  }
}
