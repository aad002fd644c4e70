// Runs the programs that `cargo test` has built, in JSON mode and in a temporary folder.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";

const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
const built = (name) => join(target, "debug", `${name}-under-test`);

class Program {
  #child;
  #ended;
  #events = [];
  #read = 0;
  #wake = () => {};

  constructor(name, args, env) {
    this.#child = spawn(built(name), [...args, "--json"], { env, stdio: ["pipe", "pipe", "ignore"] });
    this.#ended = once(this.#child, "close");
    // A program that has ended takes no more input.
    this.#child.stdin.on("error", () => {});
    createInterface(this.#child.stdout).on("line", (line) => {
      this.#events.push(JSON.parse(line));
      this.#wake(true);
    });
  }

  type(line) {
    this.#child.stdin.write(`${line}\n`);
  }

  // The next event of this name that `fits`.
  async event(name, fits = () => true) {
    for (;;) {
      while (this.#read < this.#events.length) {
        const event = this.#events[this.#read++];
        if (event.event === name && fits(event)) return event;
      }
      const more = new Promise((resolve) => (this.#wake = resolve));
      if (!(await Promise.race([more, this.#ended.then(() => false)]))) {
        throw new Error(`It ended before ${name}, with ${JSON.stringify(this.#events.slice(-3))}`);
      }
    }
  }

  async kill() {
    this.#child.kill("SIGKILL");
    await this.#ended;
  }
}

export class World {
  #folder = mkdtempSync(join(tmpdir(), "craps-browser-"));
  #programs = [];

  // Each user has a data folder of their own.
  #env(user) {
    return { CRAPS_DATA: join(this.#folder, user), USER: user };
  }

  start(user, args, name = "craps") {
    const program = new Program(name, args, this.#env(user));
    this.#programs.push(program);
    return program;
  }

  // Starts the server on a free port, or the same one again.
  async server() {
    const program = this.start("house", ["--listen", "127.0.0.1:0"], "craps-server");
    return { program, invite: (await program.event("listening")).invite };
  }

  // Gives the URL of the front page.
  async gateway(invite) {
    const args = ["gateway", invite, "--listen", "127.0.0.1:0", "--web", "127.0.0.1:0"];
    return (await this.start("gateway", args).event("listening")).web;
  }

  // Saves what a command prints, and gives the file's URL.
  async save(file, args) {
    const options = { env: this.#env("reader"), maxBuffer: Infinity };
    const { stdout } = await promisify(execFile)(built("craps"), args, options);
    writeFileSync(join(this.#folder, file), stdout);
    return pathToFileURL(join(this.#folder, file)).href;
  }

  async end() {
    await Promise.all(this.#programs.map((program) => program.kill()));
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
