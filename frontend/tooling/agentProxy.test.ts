import { expect, test } from "vitest";
import { isOwnRequest } from "./agentProxy.ts";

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
