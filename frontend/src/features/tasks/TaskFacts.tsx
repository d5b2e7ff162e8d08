import { Repeat } from "lucide-react";
import { useCalendar } from "../../api/status";
import type { Task } from "../../api/types";
import { formatCountdown } from "../../format/amounts";
import { isOverdue } from "./grouping";
import { KINDS } from "./kinds";
import "./tasks.css";

interface Props {
  task: Task;
  now: number;
  /** A record of how the task once stood, which can't be overdue. */
  past?: boolean;
}

/** One line under a task's title: what it is, when, how often and on which list. */
export function TaskFacts({ task, now, past }: Props) {
  const calendar = useCalendar();
  const { name, icon: Icon } = KINDS[task.kind];
  const moment = (at: string) => calendar.moment(at, now);
  return (
    <span className="task-facts hint">
      {task.list ? (
        <span className="tag">{task.list}</span>
      ) : (
        <span>
          <Icon />
          {name}
        </span>
      )}
      {task.due_at && (
        <span data-overdue={!past && isOverdue(task, calendar, now)}>
          {calendar.moment(task.due_at, now, task.all_day)}
        </span>
      )}
      {task.paused_seconds !== null && (
        <span>Paused with {formatCountdown(task.paused_seconds)} left</span>
      )}
      {task.repeat && (
        <span>
          <Repeat />
          {task.repeat}
        </span>
      )}
      {task.snoozed_until && <span>Snoozed until {moment(task.snoozed_until)}</span>}
      {task.status === "in_progress" && <span className="tag">In progress</span>}
      {task.completed_at && <span>Done {moment(task.completed_at)}</span>}
    </span>
  );
}
