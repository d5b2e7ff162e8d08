import { expect, test } from "vitest";
import { Calendar } from "../../format/calendar";
import { NO_REPEAT, readRule, writeRule } from "./repeat";

const tuesday = "2027-03-09";
const chicago = new Calendar("America/Chicago", "en_US");
const read = (rule: string, first = tuesday) => readRule(rule, first, (utc) => chicago.dayOf(utc));

test.each([
  "FREQ=DAILY",
  "FREQ=HOURLY;INTERVAL=8;COUNT=21",
  "FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,TH",
  "FREQ=MONTHLY;BYDAY=2TU",
  "FREQ=MONTHLY;BYDAY=-1TU",
  "FREQ=MONTHLY;BYMONTHDAY=-1",
  "FREQ=YEARLY;UNTIL=20300101T235959",
])("%s fits the fields", (rule) => {
  expect(read(rule).frequency).not.toBe("custom");
  expect(writeRule(read(rule), tuesday)).toBe(rule);
});

test.each([
  "FREQ=DAILY;BYHOUR=8,20",
  "FREQ=MINUTELY;INTERVAL=30",
  "FREQ=MONTHLY;BYMONTHDAY=1,15",
  "FREQ=MONTHLY;BYDAY=1FR",
  "FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SU;WKST=SU",
])("%s is kept whole as a custom rule", (rule) => {
  expect(read(rule).frequency).toBe("custom");
  expect(writeRule(read(rule), tuesday)).toBe(rule);
});

test("order and redundant parts don't make a rule custom", () => {
  expect(read("BYDAY=TH,TU;INTERVAL=1;FREQ=WEEKLY").frequency).toBe("WEEKLY");
  expect(read("FREQ=MONTHLY;BYMONTHDAY=9").frequency).toBe("MONTHLY");
});

test("an end in UTC is shown as the user's day", () => {
  expect(read("FREQ=DAILY;UNTIL=20270401T045959Z").until).toBe("2027-03-31");
});

test("the 30th takes a short month's last day, unless the rule came skipping it", () => {
  expect(writeRule({ ...NO_REPEAT, frequency: "MONTHLY" }, "2027-01-30")).toBe(
    "FREQ=MONTHLY;BYMONTHDAY=28,29,30;BYSETPOS=-1",
  );
  expect(read("FREQ=MONTHLY;BYMONTHDAY=30", "2027-01-30").frequency).toBe("custom");
});
