import createClient from "openapi-fetch";
import { noteSignedOut } from "./connection";
import type { paths } from "./schema";

export const http = createClient<paths>();

/** The body of a good response. Anything else becomes an error whose message suits the user. */
export async function bodyOf<Body>(
  request: Promise<{ data?: Body; error?: unknown; response: Response }>,
): Promise<Body> {
  const { data, error, response } = await request.catch(() => {
    throw new Error("Kreo isn’t answering. Check that it is running, then try again.");
  });
  if (response.ok) return data as Body;
  if (response.status === 401) noteSignedOut();
  throw new Error(describeFailure(error) ?? `Kreo answered with error ${response.status}.`);
}

export function describeFailure(body: unknown): string | undefined {
  const detail = (body as { detail?: unknown } | null | undefined)?.detail;
  if (typeof detail === "string") return detail;
  if (!Array.isArray(detail)) return undefined;
  return detail
    .map(({ loc, msg }: { loc: unknown[]; msg: string }) => `${loc.at(-1)}: ${msg}`)
    .join("; ");
}
