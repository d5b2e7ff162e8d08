type Preference = "theme" | "thinking" | "browser-recogniser";

export function readPreference(name: Preference): string | null {
  return localStorage.getItem(`kreo.${name}`);
}

/** Null goes back to the default. */
export function savePreference(name: Preference, value: string | null): void {
  if (value === null) localStorage.removeItem(`kreo.${name}`);
  else localStorage.setItem(`kreo.${name}`, value);
}
