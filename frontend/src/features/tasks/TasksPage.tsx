import { ListChecks, SearchX } from "lucide-react";
import { useState } from "react";
import { useSearchParams } from "react-router";
import { useCalendar, useNow } from "../../api/status";
import type { Task } from "../../api/types";
import { Button } from "../../ui/Button";
import { SearchField } from "../../ui/Fields";
import { Page, Section } from "../../ui/Page";
import { Empty, Loaded } from "../../ui/States";
import { useSettled } from "../../ui/useSettled";
import { CalendarFiles } from "./CalendarFiles";
import { groupTasks } from "./grouping";
import { KINDS } from "./kinds";
import { Lists } from "./Lists";
import { QuickAdd } from "./QuickAdd";
import { TaskEditor } from "./TaskEditor";
import { TaskRow } from "./TaskRow";
import { type TaskFilter, useTasks } from "./taskQueries";

const PAGE_SIZE = 100;

export function TasksPage() {
  const [params, setParams] = useSearchParams();
  const list = params.get("list") ?? undefined;
  const [status, setStatus] = useState<TaskFilter["status"]>("open");
  const [kind, setKind] = useState<Task["kind"] | "">("");
  const [search, setSearch] = useState("");
  const q = useSettled(search.trim());
  return (
    <Page title="Tasks" actions={<CalendarFiles />}>
      <QuickAdd list={list} />
      <div className="stack">
        <Lists chosen={list} onChoose={(name) => setParams(name ? { list: name } : {})} />
        <div className="task-filters">
          <SearchField label="Search tasks" value={search} onChange={setSearch} />
          <select
            aria-label="Kind of task"
            value={kind}
            onChange={(event) => setKind(event.target.value as typeof kind)}
          >
            <option value="">All kinds</option>
            {Object.entries(KINDS).map(([value, { name }]) => (
              <option key={value} value={value}>
                {name}s
              </option>
            ))}
          </select>
          <select
            aria-label="Open or completed"
            value={status}
            onChange={(event) => setStatus(event.target.value as typeof status)}
          >
            <option value="open">Open</option>
            <option value="done">Completed</option>
          </select>
        </div>
      </div>
      <Results filter={{ status, list, kind: kind || undefined, q: q || undefined }} />
    </Page>
  );
}

function Results({ filter }: { filter: TaskFilter }) {
  const calendar = useCalendar();
  const now = useNow();
  const [editing, setEditing] = useState<number | null>(null);
  const filterKey = JSON.stringify(filter);
  const [extended, setExtended] = useState({ filterKey, limit: PAGE_SIZE });
  const limit = extended.filterKey === filterKey ? extended.limit : PAGE_SIZE;
  // One more than is shown tells whether there are more.
  const query = useTasks({ ...filter, limit: limit + 1 });
  return (
    <>
      <Loaded query={query}>
        {(tasks) => (
          <>
            {tasks.length === 0 && <Nothing filter={filter} />}
            {groupTasks(tasks.slice(0, limit), calendar, now).map((group) => (
              <Section key={group.name} title={group.name}>
                <ul className="card divided">
                  {group.tasks.map((task) => (
                    <TaskRow key={task.id} task={task} now={now} onEdit={setEditing} />
                  ))}
                </ul>
              </Section>
            ))}
            {tasks.length > limit && (
              <Button onClick={() => setExtended({ filterKey, limit: limit + PAGE_SIZE })}>
                Show more
              </Button>
            )}
          </>
        )}
      </Loaded>
      {editing !== null && <TaskEditor taskId={editing} onClose={() => setEditing(null)} />}
    </>
  );
}

function Nothing({ filter }: { filter: TaskFilter }) {
  if (filter.q || filter.kind) return <Empty icon={SearchX} title="No task matches" />;
  if (filter.status === "done") return <Empty icon={ListChecks} title="Nothing completed yet" />;
  return (
    <Empty icon={ListChecks} title={filter.list ? "This list is empty" : "Nothing to do"}>
      <p>Add something above, or ask for it in the chat.</p>
    </Empty>
  );
}
