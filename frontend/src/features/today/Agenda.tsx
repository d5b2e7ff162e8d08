import { CalendarDays, Repeat } from "lucide-react";
import { useMemo, useState } from "react";
import { Link } from "react-router";
import { useCalendar } from "../../api/status";
import type { AgendaEntry } from "../../api/types";
import { addDays, type Day, isDay } from "../../format/calendar";
import { Button } from "../../ui/Button";
import { Section } from "../../ui/Page";
import { Empty, Loaded } from "../../ui/States";
import { KINDS } from "../tasks/kinds";
import { TaskEditor } from "../tasks/TaskEditor";
import { useAgenda } from "../tasks/taskQueries";

const WEEK = 7;
const DAY_PAGE = 30;

export function Agenda({ now }: { now: number }) {
  const calendar = useCalendar();
  const today = calendar.dayOf(now);
  const [length, setLength] = useState(WEEK);
  const [editing, setEditing] = useState<number | null>(null);
  const query = useAgenda(today, addDays(today, length));

  const days = useMemo(() => {
    const byDay = new Map<Day, AgendaEntry[]>();
    for (const entry of query.data ?? []) {
      if (entry.kind === "timer") continue;
      // What began earlier and is still going on belongs to today.
      let day = calendar.dayOf(entry.at);
      if (day < today) day = today;
      const entries = byDay.get(day) ?? [];
      entries.push(entry);
      byDay.set(day, entries);
    }
    return [...byDay];
  }, [query.data, calendar, today]);

  return (
    <Section title="Coming up">
      <Loaded query={query}>
        {() =>
          days.length === 0 ? (
            <Empty icon={CalendarDays} title={`Nothing in the next ${length} days`}>
              <p>
                Ask for a reminder in the <Link to="/chat">chat</Link>, or import your calendar in{" "}
                <Link to="/tasks">Tasks</Link>.
              </p>
            </Empty>
          ) : (
            <ol className="card divided">
              {days.map(([day, entries]) => (
                <AgendaDay key={day} day={day} entries={entries} now={now} onEdit={setEditing} />
              ))}
            </ol>
          )
        }
      </Loaded>
      <Button tone="quiet" onClick={() => setLength(length + WEEK)}>
        Show another week
      </Button>
      {editing !== null && <TaskEditor taskId={editing} onClose={() => setEditing(null)} />}
    </Section>
  );
}

interface DayProps {
  day: Day;
  entries: readonly AgendaEntry[];
  now: number;
  onEdit(taskId: number): void;
}

function AgendaDay({ day, entries, now, onEdit }: DayProps) {
  const calendar = useCalendar();
  const [limit, setLimit] = useState(DAY_PAGE);
  const today = calendar.dayOf(now);
  return (
    <li className="agenda-day" data-today={day === today}>
      <h3>
        <span>{Number(day.slice(8))}</span>
        {calendar.nearName(day, today) ??
          calendar.formatDay(day, {
            weekday: "short",
            month: day.slice(0, 7) === today.slice(0, 7) ? undefined : "short",
          })}
      </h3>
      <ul>
        {entries.slice(0, limit).map((entry) => {
          const { name, icon: Icon } = KINDS[entry.kind];
          const past = !isDay(entry.at) && Date.parse(entry.ends_at ?? entry.at) < now;
          return (
            <li key={`${entry.task_id} ${entry.at}`}>
              <button
                type="button"
                title="Edit"
                data-past={past}
                data-done={entry.done}
                onClick={() => onEdit(entry.task_id)}
              >
                <time dateTime={entry.at}>
                  {isDay(entry.at) ? "All day" : calendar.time(entry.at)}
                </time>
                <span>{entry.title}</span>
                {entry.repeats && <Repeat role="img" aria-label="Repeats" />}
                <Icon role="img" aria-label={entry.done ? `${name}, done` : name} />
              </button>
            </li>
          );
        })}
        {entries.length > limit && (
          <li>
            <button type="button" className="hint" onClick={() => setLimit(limit + DAY_PAGE)}>
              Show more of this day’s {entries.length}
            </button>
          </li>
        )}
      </ul>
    </li>
  );
}
