import { readFileSync } from "node:fs";
import type { IncomingHttpHeaders } from "node:http";
import { join } from "node:path";
import type { ProxyOptions } from "vite";

/** Whether a request comes from the dev server's own page. No other may borrow the token. */
export function isOwnRequest(headers: IncomingHttpHeaders): boolean {
  const { host = "", origin, "sec-fetch-site": site = "none" } = headers;
  return (
    /^(localhost|127\.0\.0\.1|\[::1\]):\d+$/.test(host) &&
    (origin === undefined || origin === `http://${host}`) &&
    (site === "none" || site === "same-origin")
  );
}

function findAgent(home: string): { host: string; token: string } | undefined {
  const read = (name: string) => readFileSync(join(home, "data", name), "utf-8").trim();
  try {
    return { host: `127.0.0.1:${JSON.parse(read("instance.json")).port}`, token: read("token") };
  } catch {
    console.warn(`Kreo isn't running from ${home}. Start it, or set KREO_HOME.`);
    return undefined;
  }
}

/** The agent is looked up for each request, so it may start later or move to another port. */
export function proxyToAgent(home: string): Record<string, ProxyOptions> {
  // `bypass` is handed only a copy of the options that the proxy reads.
  let options: ProxyOptions = {};
  return {
    "^/(api/|ws$)": {
      ws: true,
      configure(_proxy, own) {
        options = own;
      },
      bypass({ headers }) {
        const agent = isOwnRequest(headers) && findAgent(home);
        if (!agent) return false;
        options.target = `http://${agent.host}`;
        headers.host = agent.host;
        headers.authorization = `Bearer ${agent.token}`;
        if (headers.origin) headers.origin = options.target;
        return undefined;
      },
    },
  };
}
