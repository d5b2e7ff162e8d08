import type { Day } from "./calendar";

/** How a value is written in a text box, and read back from whatever the user types there. */
export interface Notation {
  show(value: string): string;
  /** Null for text that can't be read, or that could mean two things. */
  read(text: string): string | null;
  example: string;
}

const PLAIN = { timeZone: "UTC", calendar: "gregory", numberingSystem: "latn" } as const;
const pad = (value: number, width = 2) => String(value).padStart(width, "0");

/** Days as "2027-03-09", typed in the locale's order or year first. */
export function dayNotation(locale: string): Notation {
  const format = new Intl.DateTimeFormat(locale, {
    ...PLAIN,
    year: "numeric",
    month: "2-digit",
    day: "2-digit",
  });
  const own = format
    .formatToParts()
    .flatMap(({ type }) => (["year", "month", "day"].includes(type) ? [type] : []));
  const show = (day: Day) => format.format(new Date(day));
  return {
    show,
    example: show("2030-12-31"),
    read(text) {
      const numbers = text.match(/\d+/g) ?? [];
      const order = numbers[0]?.length === 4 ? ["year", "month", "day"] : own;
      const digits = (name: string) => numbers[(order as string[]).indexOf(name)] ?? "";
      const year = digits("year").length === 2 ? `20${digits("year")}` : digits("year");
      const day = `${year}-${pad(Number(digits("month")))}-${pad(Number(digits("day")))}`;
      // Date reads 30 February as a day in March, which the round trip catches.
      const exists = /^\d{4}-\d\d-\d\d$/.test(day) && new Date(day).toJSON()?.startsWith(day);
      return numbers.length === 3 && exists ? day : null;
    },
  };
}

/** Times as "15:00", typed on either clock. */
export function timeNotation(locale: string): Notation {
  const twelveHour = new Intl.DateTimeFormat(locale, { hour: "numeric" }).resolvedOptions().hour12;
  function show(time: string): string {
    const hour = Number(time.slice(0, 2));
    return twelveHour ? `${hour % 12 || 12}${time.slice(2)} ${hour < 12 ? "AM" : "PM"}` : time;
  }
  return {
    show,
    example: show("15:30"),
    read(text) {
      const match = /^(\d\d?)(?:[:.]?([0-5]\d))?\s*(?:([ap])\.?(?:m\.?)?)?$/.exec(
        text.trim().toLowerCase(),
      );
      if (!match) return null;
      const [, digits = "", minutes = "00", half] = match;
      const hour = Number(digits);
      const onDial = hour >= 1 && hour <= 12;
      if (half) return onDial ? `${pad((hour % 12) + (half === "p" ? 12 : 0))}:${minutes}` : null;
      const ambiguous = twelveHour && onDial && !digits.startsWith("0");
      return hour > 23 || ambiguous ? null : `${pad(hour)}:${minutes}`;
    },
  };
}
