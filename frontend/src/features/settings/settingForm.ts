import type { Schemas } from "../../api/types";

export type Setting = Schemas["Setting"];
/** What a setting's control holds. */
export type Entry = string | boolean;

export function toEntry({ kind, value }: Pick<Setting, "kind" | "value">): Entry {
  if (kind === "boolean") return value === true;
  if (Array.isArray(value)) return value.join("\n");
  const text = value === null ? "" : String(value);
  return kind === "time" ? text.slice(0, 5) : text;
}

/** Null restores the default. What isn't a number is sent as it is, for the agent to refuse. */
export function toValue(setting: Pick<Setting, "kind" | "default">, entry: Entry): unknown {
  if (typeof entry === "boolean") return entry;
  const text = entry.trim();
  if (setting.kind === "list") {
    return text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  }
  if (text === "") return setting.kind === "text" && setting.default ? "" : null;
  const isNumeric = setting.kind === "integer" || setting.kind === "number";
  return isNumeric && /^[-+]?\d*\.?\d+$/.test(text) ? Number(text) : text;
}

export function bySection(settings: readonly Setting[]): [string, Setting[]][] {
  const sections = new Map<string, Setting[]>();
  for (const setting of settings.filter(({ file_only }) => !file_only)) {
    sections.set(setting.section, [...(sections.get(setting.section) ?? []), setting]);
  }
  return [...sections];
}
