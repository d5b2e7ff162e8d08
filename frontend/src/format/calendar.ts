const DAY_MS = 86_400_000;

/** A date with no zone, as "2027-03-09". */
export type Day = string;

export function isDay(text: string): boolean {
  return !text.includes("T");
}

export function addDays(day: Day, count: number): Day {
  return new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);
}

const NEAR_DAYS: Record<number, string> = { "-1": "Yesterday", 0: "Today", 1: "Tomorrow" };

/** Reads and words times in the agent's zone and locale, whatever the browser's are. */
export class Calendar {
  readonly locale: string;
  private readonly fields: Intl.DateTimeFormat;
  private readonly clock: Intl.DateTimeFormat;
  private readonly dayFormats = new Map<string, Intl.DateTimeFormat>();

  constructor(
    readonly zone: string,
    locale: string,
  ) {
    this.locale = toLanguageTag(locale);
    this.fields = new Intl.DateTimeFormat("en-US", {
      timeZone: zone,
      hourCycle: "h23",
      year: "numeric",
      month: "2-digit",
      day: "2-digit",
      hour: "2-digit",
      minute: "2-digit",
    });
    this.clock = new Intl.DateTimeFormat(this.locale, { timeZone: zone, timeStyle: "short" });
  }

  /** What a calendar and a 24-hour clock on the user's wall show at an instant. */
  wall(at: string | number): { day: Day; time: string } {
    const parts = this.fields.formatToParts(new Date(at));
    const { year, month, day, hour, minute } = Object.fromEntries(
      parts.map((part) => [part.type, part.value]),
    );
    return { day: `${year?.padStart(4, "0")}-${month}-${day}`, time: `${hour}:${minute}` };
  }

  dayOf(at: string | number): Day {
    return typeof at === "string" && isDay(at) ? at : this.wall(at).day;
  }

  time(at: string | number): string {
    return this.clock.format(new Date(at));
  }

  formatDay(day: Day, options: Intl.DateTimeFormatOptions): string {
    const key = JSON.stringify(options);
    const format =
      this.dayFormats.get(key) ??
      new Intl.DateTimeFormat(this.locale, { ...options, timeZone: "UTC" });
    this.dayFormats.set(key, format);
    return format.format(new Date(day));
  }

  /** "Today", "Tomorrow" or "Yesterday", if the day is one of them. */
  nearName(day: Day, today: Day): string | undefined {
    return NEAR_DAYS[(Date.parse(day) - Date.parse(today)) / DAY_MS];
  }

  /** "Tomorrow" or "Fri 12 Mar", with the year when it isn't this one. */
  day(day: Day, today: Day): string {
    const year = day.slice(0, 4) === today.slice(0, 4) ? undefined : "numeric";
    return (
      this.nearName(day, today) ??
      this.formatDay(day, { weekday: "short", day: "numeric", month: "short", year })
    );
  }

  moment(at: string, now: number, allDay = false): string {
    const day = this.day(this.dayOf(at), this.dayOf(now));
    return allDay || isDay(at) ? day : `${day}, ${this.time(at)}`;
  }
}

function toLanguageTag(locale: string): string {
  try {
    return new Intl.Locale(locale.replaceAll("_", "-")).toString();
  } catch {
    return "en";
  }
}
