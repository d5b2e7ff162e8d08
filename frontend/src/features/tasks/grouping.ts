import type { Task } from "../../api/types";
import { addDays, type Calendar } from "../../format/calendar";

const GROUPS = [
  "Overdue",
  "Earlier",
  "Today",
  "Tomorrow",
  "This coming week",
  "Later",
  "No date",
  "Completed",
] as const;

/** An event that has passed asks nothing more of anyone. */
export function isOverdue(task: Task, calendar: Calendar, now: number): boolean {
  if (task.status === "done" || task.kind === "event" || !task.due_at) return false;
  return task.all_day
    ? calendar.dayOf(task.due_at) < calendar.dayOf(now)
    : Date.parse(task.due_at) <= now;
}

export function groupTasks(tasks: readonly Task[], calendar: Calendar, now: number) {
  const today = calendar.dayOf(now);
  function groupOf(task: Task): (typeof GROUPS)[number] {
    if (task.status === "done") return "Completed";
    if (!task.due_at) return "No date";
    if (isOverdue(task, calendar, now)) return "Overdue";
    const day = calendar.dayOf(task.due_at);
    if (day < today) return "Earlier";
    if (day === today) return "Today";
    if (day === addDays(today, 1)) return "Tomorrow";
    return day <= addDays(today, 7) ? "This coming week" : "Later";
  }
  const names = tasks.map(groupOf);
  return GROUPS.map((name) => ({
    name,
    tasks: tasks.filter((_, index) => names[index] === name),
  })).filter((group) => group.tasks.length > 0);
}
