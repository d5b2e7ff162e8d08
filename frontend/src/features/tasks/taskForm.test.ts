import { expect, test } from "vitest";
import type { Task } from "../../api/types";
import { Calendar } from "../../format/calendar";
import { NO_REPEAT } from "./repeat";
import { type TaskForm, toEdit, toForm } from "./taskForm";

const pills = {
  kind: "reminder",
  title: "Pills",
  status: "open",
  list: null,
  due_at: "2027-04-05T08:00:00+01:00",
  starts_at: "2027-03-01T08:00:00Z",
  all_day: false,
  rrule: "BYDAY=1MO;FREQ=MONTHLY",
} as Task;

const form = toForm(pills, new Calendar("Europe/London", "en_GB"));
const edit = (change: Partial<TaskForm>) => toEdit(form, { ...form, ...change });

test("an untouched form changes nothing", () => {
  expect(edit({})).toEqual({});
});

test("renaming leaves the schedule alone", () => {
  expect(edit({ title: " Tablets " })).toEqual({ title: "Tablets" });
});

test("a new time goes as wall time, and no time as a date", () => {
  expect(edit({ time: "09:15" })).toEqual({ due_at: "2027-03-01T09:15" });
  expect(edit({ time: "" })).toEqual({ due_at: "2027-03-01" });
});

test("a rule that is worded from the start moves with it", () => {
  expect(edit({ day: "2027-03-09" })).toEqual({
    due_at: "2027-03-09T08:00",
    rrule: "FREQ=MONTHLY;BYDAY=2TU",
  });
});

test("ending a repeat doesn't move the task back to the series' start", () => {
  expect(edit({ repeat: NO_REPEAT })).toEqual({ rrule: null });
});

test("clearing the date clears the repeat", () => {
  expect(edit({ day: "" })).toEqual({ due_at: null, rrule: null });
});
