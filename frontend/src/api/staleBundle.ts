const KEY = "kreo.reloadedFor";

/**
 * Whether the page should reload to get the bundle that the agent serves. It does so once for each
 * served build: if a cache hands back the old bundle, reloading again would never end.
 */
export function claimReload(
  own: string | null,
  served: string | null,
  storage: Pick<Storage, "getItem" | "setItem">,
): boolean {
  if (own === null || served === null || own === served) return false;
  try {
    if (storage.getItem(KEY) === served) return false;
    storage.setItem(KEY, served);
    return true;
  } catch {
    // With nowhere to record the attempt, a loop can't be ruled out.
    return false;
  }
}
