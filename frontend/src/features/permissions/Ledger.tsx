import { Link } from "react-router";
import { useCalendar, useNow } from "../../api/status";
import { Button } from "../../ui/Button";
import { Section } from "../../ui/Page";
import { Loaded } from "../../ui/States";
import type { useLedger } from "./permissionQueries";

interface Entry {
  id: number;
  at: string;
  conversation_id: string | null;
}

interface Props<Row extends Entry> {
  title: string;
  empty: string;
  query: ReturnType<typeof useLedger<Row>>;
  describe(entry: Row): { text: string; remark: string };
}

export function Ledger<Row extends Entry>({ title, empty, query, describe }: Props<Row>) {
  return (
    <Section title={title}>
      <Loaded query={query}>
        {(entries) =>
          entries.length === 0 ? (
            <p className="card padded hint">{empty}</p>
          ) : (
            <ol className="card divided permissions">
              {entries.map((entry) => (
                <Line key={entry.id} {...entry} {...describe(entry)} />
              ))}
            </ol>
          )
        }
      </Loaded>
      {query.hasNextPage && (
        <Button tone="quiet" onClick={() => query.fetchNextPage()}>
          Show older
        </Button>
      )}
    </Section>
  );
}

function Line({ at, conversation_id, text, remark }: Entry & { text: string; remark: string }) {
  const moment = useCalendar().moment(at, useNow(60_000));
  return (
    <li className="row">
      <div className="grow">
        <p>{text}</p>
        <span className="hint">
          {moment} · {remark}
        </span>
      </div>
      {conversation_id && (
        <Link className="button quiet" to={`/chat/${encodeURIComponent(conversation_id)}`}>
          Open the chat
        </Link>
      )}
    </li>
  );
}
