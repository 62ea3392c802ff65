// Drives the system's Firefox and WebKit, which Playwright cannot. Each driver has the same few WebDriver commands.
// $FIREFOX and $WEBKIT_DRIVER name other executables.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** Calls `attempt` until it neither throws nor gives 0. After a minute, it throws the last failure. */
export async function eventually(attempt) {
  for (let tries = 0; ; tries++) {
    try {
      const result = await attempt();
      assert.notEqual(result, 0, String(attempt));
      return result;
    } catch (error) {
      if (tries === 600) throw error;
      await new Promise((done) => setTimeout(done, 100));
    }
  }
}

/** Starts a program, with a home folder of its own that `prepare` may fill. It ends, with its children, when `t` does. */
async function launch(t, program, prepare) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "wana-driver-"));
  const child = spawn(program, prepare(home), { env: { PATH: process.env.PATH, HOME: home }, detached: true, stdio: "ignore" });
  await once(child, "spawn");
  const ended = once(child, "exit");
  t.after(async () => {
    process.kill(-child.pid);
    await ended;
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  });
  return home;
}

/** Speaks Marionette: each message is its length, a colon, and JSON. */
export async function firefox(t) {
  const home = await launch(t, process.env.FIREFOX ?? "firefox-esr", (home) => {
    fs.writeFileSync(path.join(home, "user.js"), 'user_pref("marionette.port", 0);');
    return ["--headless", "--marionette", "--no-remote", "--profile", home, "--window-size=500,700"];
  });
  const port = await eventually(() => Number(fs.readFileSync(path.join(home, "MarionetteActivePort"), "utf8")));
  const socket = net.connect(port, "127.0.0.1").on("error", () => {});
  const chunks = socket[Symbol.asyncIterator]();
  let buffer = Buffer.alloc(0);
  async function receive() {
    for (;;) {
      const start = buffer.indexOf(":") + 1;
      const end = start + Number(buffer.subarray(0, start - 1));
      if (start && end <= buffer.length) {
        const message = JSON.parse(buffer.subarray(start, end));
        buffer = buffer.subarray(end);
        return message;
      }
      buffer = Buffer.concat([buffer, (await chunks.next()).value]);
    }
  }
  async function send(command, parameters = {}) {
    const message = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = await receive();
    if (error) throw new Error(`${command}: ${error.message}`);
    return result?.value;
  }
  await receive();
  await send("NewSession");
  const find = async (value) => (await send("FindElement", { using: "css selector", value }))[ELEMENT];
  return {
    go: (url) => send("Navigate", { url }),
    back: () => send("Back"),
    reload: () => send("Refresh"),
    run: (script, ...args) => send("ExecuteScript", { script: `return (${script})(...arguments)`, args }),
    click: async (selector) => send("ElementClick", { id: await find(selector) }),
    type: async (selector, text) => send("ElementSendKeys", { id: await find(selector), text }),
  };
}

/** WebKitGTK's MiniBrowser, on a display of its own. */
export async function webkit(t) {
  const free = net.createServer().listen(0, "127.0.0.1");
  await once(free, "listening");
  const { port } = free.address();
  await once(free.close(), "close");
  await launch(t, "xvfb-run", () => ["--auto-servernum", process.env.WEBKIT_DRIVER ?? "WebKitWebDriver", `--port=${port}`]);
  let base = `http://127.0.0.1:${port}`;
  async function send(command, parameters = {}) {
    const { value } = await (await fetch(`${base}/${command}`, { method: "POST", body: JSON.stringify(parameters) })).json();
    if (value?.error) throw new Error(`${command}: ${value.error} ${value.message}`);
    return value;
  }
  await eventually(() => fetch(`${base}/status`));
  base += `/session/${(await send("session", { capabilities: {} })).sessionId}`;
  const find = async (value) => `element/${(await send("element", { using: "css selector", value }))[ELEMENT]}`;
  return {
    go: (url) => send("url", { url }),
    back: () => send("back"),
    reload: () => send("refresh"),
    run: (script, ...args) => send("execute/sync", { script: `return (${script})(...arguments)`, args }),
    click: async (selector) => send(`${await find(selector)}/click`),
    type: async (selector, text) => send(`${await find(selector)}/value`, { text }),
  };
}
