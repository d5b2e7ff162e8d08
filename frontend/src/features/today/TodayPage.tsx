import { useState } from "react";
import { useCalendar, useNow } from "../../api/status";
import { Button } from "../../ui/Button";
import { Page, Section } from "../../ui/Page";
import { Loaded } from "../../ui/States";
import { InboxItem } from "../inbox/InboxItem";
import { useInbox } from "../tasks/taskQueries";
import { Agenda } from "./Agenda";
import { Timers } from "./Timers";
import "./today.css";

const INBOX_PAGE = 20;

export function TodayPage() {
  const calendar = useCalendar();
  const now = useNow();
  const date = calendar.formatDay(calendar.dayOf(now), {
    weekday: "long",
    day: "numeric",
    month: "long",
  });
  return (
    <Page title="Today" lead={date}>
      <Inbox />
      <Timers />
      <Agenda now={now} />
    </Page>
  );
}

function Inbox() {
  const [limit, setLimit] = useState(INBOX_PAGE);
  return (
    <Section title="Inbox">
      <Loaded query={useInbox()}>
        {(entries) => (
          <>
            {entries.length === 0 && (
              <p className="all-clear">
                All clear. Whatever fires waits here until you deal with it.
              </p>
            )}
            <ul className="stack" aria-live="polite">
              {entries.slice(0, limit).map((entry) => (
                <InboxItem key={entry.task_id} entry={entry} />
              ))}
            </ul>
            {entries.length > limit && (
              <Button onClick={() => setLimit(limit + INBOX_PAGE)}>
                Show more of the {entries.length}
              </Button>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
