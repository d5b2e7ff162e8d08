import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createServer as createDevServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { isOwnRequest, proxyToAgent } from "./agentProxy.ts";

const host = "localhost:5173";

test.each([{ host }, { host, origin: `http://${host}`, "sec-fetch-site": "same-origin" }])(
  "the dev server's own page is passed on: %j",
  (headers) => expect(isOwnRequest(headers)).toBe(true),
);

test.each([
  { host, origin: "http://localhost:3000" },
  { host, origin: "null" },
  { host, "sec-fetch-site": "same-site" },
  { host: "other.test:5173", origin: "http://other.test:5173" },
  {},
])("another page is not: %j", (headers) => expect(isOwnRequest(headers)).toBe(false));

const hostOf = (server: Pick<Server, "address"> | null) =>
  `127.0.0.1:${(server?.address() as AddressInfo | undefined)?.port}`;

/** Answers with the headers that reached it. */
async function startAgent(home: string, token: string): Promise<string> {
  const agent = createServer(({ headers }, response) => response.end(JSON.stringify(headers)));
  onTestFinished(() => void agent.close());
  await once(agent.listen(0, "127.0.0.1"), "listening");
  mkdirSync(join(home, "data"), { recursive: true });
  writeFileSync(join(home, "data", "instance.json"), JSON.stringify(agent.address()));
  writeFileSync(join(home, "data", "token"), token);
  return hostOf(agent);
}

test("a real dev server signs in to the agent, and follows it to another port", async () => {
  const home = mkdtempSync(join(tmpdir(), "kreo-"));
  const dev = await createDevServer({
    configFile: false,
    root: home,
    logLevel: "silent",
    server: { host: "127.0.0.1", port: 0, watch: null, proxy: proxyToAgent(home) },
  });
  onTestFinished(() => dev.close().then(() => rmSync(home, { recursive: true })));
  const own = `http://${hostOf((await dev.listen()).httpServer)}`;
  const post = (origin: string) =>
    fetch(`${own}/api/chat`, { method: "POST", headers: { origin } });

  for (const token of ["first", "second"]) {
    const agent = await startAgent(home, token);
    expect(await (await post(own)).json()).toMatchObject({
      host: agent,
      origin: `http://${agent}`,
      authorization: `Bearer ${token}`,
    });
  }
  expect((await post("http://localhost:3000")).status).toBe(404);
}, 60_000);
