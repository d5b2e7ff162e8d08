import type { Schemas, Task } from "../../api/types";
import type { Calendar, Day } from "../../format/calendar";
import { type Repeat, readRule, writeRule } from "./repeat";

/** A task as the editor's fields. For a repeat, the day and time are where the series starts. */
export interface TaskForm {
  title: string;
  kind: Task["kind"];
  status: Task["status"];
  list: string;
  day: Day;
  time: string;
  repeat: Repeat;
}

export function toForm(task: Task, calendar: Calendar): TaskForm {
  const start = task.starts_at ?? task.due_at;
  const { day, time } = start ? calendar.wall(start) : { day: "", time: "" };
  return {
    title: task.title,
    kind: task.kind,
    status: task.status,
    list: task.list ?? "",
    day,
    time: task.all_day ? "" : time,
    repeat: readRule(task.rrule, day, (utc) => calendar.dayOf(utc)),
  };
}

/** A time with no offset, which the agent reads on its own clock. */
export function joinWhen(day: Day, time: string): string {
  return time ? `${day}T${time}` : day;
}

/** Only what the user changed, so that nothing that the form can't show is overwritten. */
export function toEdit(before: TaskForm, after: TaskForm): Schemas["TaskEdit"] {
  const edit: Schemas["TaskEdit"] = {};
  if (after.title.trim() !== before.title) edit.title = after.title.trim();
  if (after.kind !== before.kind) edit.kind = after.kind;
  if (after.status !== before.status) edit.status = after.status;
  if (after.list.trim() !== before.list) edit.list = after.list.trim() || null;

  const rule = (form: TaskForm) => (form.day ? writeRule(form.repeat, form.day) : null);
  const moved = after.day !== before.day || after.time !== before.time;
  if (rule(after) !== rule(before)) edit.rrule = rule(after);
  // A new rule is sent with the start on show. A repeat that ends keeps its coming occurrence.
  if (moved || edit.rrule) edit.due_at = after.day ? joinWhen(after.day, after.time) : null;
  return edit;
}
