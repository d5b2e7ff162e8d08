import { expect, test } from "vitest";
import type { Task } from "../../api/types";
import { Calendar } from "../../format/calendar";
import { groupTasks } from "./grouping";

const tokyo = new Calendar("Asia/Tokyo", "en_GB");
const now = Date.parse("2027-03-10T08:00:00+09:00");

test.each([
  [{ due_at: "2027-03-10T07:59:00+09:00" }, "Overdue"],
  [{ due_at: "2027-03-10T00:00:00+09:00", all_day: true }, "Today"],
  [{ due_at: "2027-03-09T00:00:00+09:00", all_day: true }, "Overdue"],
  [{ due_at: "2027-03-09T10:00:00+09:00", kind: "event" }, "Earlier"],
  [{ due_at: "2027-03-10T23:59:00+09:00" }, "Today"],
  [{ due_at: "2027-03-11T00:00:00+09:00" }, "Tomorrow"],
  [{ due_at: "2027-03-17T23:00:00+09:00" }, "This coming week"],
  [{ due_at: "2027-03-18T00:00:00+09:00" }, "Later"],
  [{ due_at: null }, "No date"],
  [{ due_at: "2027-03-01T00:00:00+09:00", status: "done" }, "Completed"],
])("%j is under %s", (fields, name) => {
  const task = { kind: "reminder", status: "open", all_day: false, ...fields } as Task;
  expect(groupTasks([task], tokyo, now)).toEqual([{ name, tasks: [task] }]);
});
