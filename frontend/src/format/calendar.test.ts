import { expect, test } from "vitest";
import { addDays, Calendar } from "./calendar";

const london = new Calendar("Europe/London", "en_GB");
const now = Date.parse("2027-03-27T23:30:00Z");

test("wall time follows the agent's zone across a clock change", () => {
  expect(london.wall("2027-03-28T00:30:00Z")).toEqual({ day: "2027-03-28", time: "00:30" });
  expect(london.wall("2027-03-28T23:30:00Z")).toEqual({ day: "2027-03-29", time: "00:30" });
});

test("days are counted on the calendar, not in spans of 24 hours", () => {
  expect(london.moment("2027-03-28T00:10:00Z", now)).toBe("Tomorrow, 00:10");
  expect(london.moment("2027-03-28T23:10:00Z", now)).toMatch(/^Mon,? 29 Mar, 00:10$/);
  expect(addDays("2028-02-28", 2)).toBe("2028-03-01");
});

test("the locale decides the wording, and another year is named", () => {
  const chicago = new Calendar("America/Chicago", "en_US");
  expect(chicago.moment("2028-01-05T21:00:00Z", now)).toMatch(/^Wed, Jan 5, 2028, 3:00\sPM$/);
});

test.each(["Pacific/Kiritimati", "Pacific/Pago_Pago"])("a date stays put in %s", (zone) => {
  expect(new Calendar(zone, "en_GB").moment("2027-06-01", now)).toMatch(/^Tue,? 1 Jun$/);
});

test("a locale that the browser can't read falls back to English", () => {
  expect(new Calendar("UTC", "C").locale).toBe("en");
});
