import { expect, test } from "vitest";
import { addDays } from "./calendar";
import { dayNotation, timeNotation } from "./typedTimes";

test.each([
  ["en-GB", "3/10/2027", "2027-10-03"],
  ["en-US", "3/10/27", "2027-03-10"],
  ["de-DE", "3.10.2027", "2027-10-03"],
  ["en-US", "2027-10-03", "2027-10-03"],
  ["en-GB", "29/02/2027", null],
  ["en-GB", "3/13/2027", null],
  ["en-GB", "3/10/202", null],
  ["en-GB", "3/10", null],
  ["en-GB", "soon", null],
])("in %s the date %s is %s", (locale, text, day) => {
  expect(dayNotation(locale).read(text)).toBe(day);
});

test.each([
  ["en-GB", "8", "08:00"],
  ["en-GB", "1530", "15:30"],
  ["en-GB", "3.30pm", "15:30"],
  ["en-US", "12 a.m.", "00:00"],
  ["en-US", "12:05 PM", "12:05"],
  ["en-US", "08:00", "08:00"],
  ["en-US", "8:00", null],
  ["en-GB", "24:00", null],
  ["en-GB", "9:75", null],
  ["en-GB", "15pm", null],
])("in %s the time %s is %s", (locale, text, time) => {
  expect(timeNotation(locale).read(text)).toBe(time);
});

test.each(["en-GB", "en-US", "ja-JP", "ko-KR", "ar-EG", "th-TH"])(
  "%s reads what it shows",
  (locale) => {
    const days = Array.from({ length: 366 }, (_, index) => addDays("2028-01-01", index));
    const times = Array.from({ length: 24 }, (_, hour) => `${String(hour).padStart(2, "0")}:07`);
    const [day, time] = [dayNotation(locale), timeNotation(locale)];
    expect(days.map(day.show).map(day.read)).toEqual(days);
    expect(times.map(time.show).map(time.read)).toEqual(times);
  },
);
