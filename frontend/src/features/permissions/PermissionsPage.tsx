import { useId } from "react";
import { Page, Section } from "../../ui/Page";
import { Loaded } from "../../ui/States";
import { Ledger } from "./Ledger";
import {
  type Permission,
  useAudit,
  useDepartures,
  useModeChange,
  usePermissions,
} from "./permissionQueries";
import "./permissions.css";

const MODES = [
  ["auto", "Allow"],
  ["ask", "Ask first"],
  ["deny", "Never"],
] as const;

/** An action belongs to the first group whose prefix it starts with. */
const GROUPS = [
  { prefix: "task.", title: "Reminders and tasks" },
  { prefix: "timer.", title: "Timers" },
  { prefix: "list.", title: "Lists" },
  { prefix: "", title: "Everything else" },
];

const VERDICTS = {
  auto: "Allowed",
  approved: "You said yes",
  declined: "You said no",
  denied: "Refused",
};

export function PermissionsPage() {
  const permissions = usePermissions();
  const labelOf = (action: string) =>
    permissions.data?.find((permission) => permission.action === action)?.label ?? action;
  return (
    <Page title="Permissions" lead="What Kreo may do when you ask in a chat, and what it has done.">
      <Loaded query={permissions}>
        {(all) => GROUPS.map((group) => <Group key={group.title} group={group} all={all} />)}
      </Loaded>
      <Ledger
        title="What has left this computer"
        empty="Nothing has been looked up online."
        query={useDepartures()}
        describe={({ purpose, destination, words }) => ({
          text: words ? `${purpose}: ${words}` : purpose,
          remark: destination ? `Sent to ${destination}` : "Details not kept",
        })}
      />
      <Ledger
        title="What Kreo has done"
        empty="Nothing yet. Each change that you ask for in a chat is listed here."
        query={useAudit()}
        describe={({ action, summary, decision }) => ({
          text: summary ?? labelOf(action),
          remark: VERDICTS[decision],
        })}
      />
    </Page>
  );
}

function Group({ group, all }: { group: (typeof GROUPS)[number]; all: Permission[] }) {
  const members = all
    .filter(({ action }) => GROUPS.find(({ prefix }) => action.startsWith(prefix)) === group)
    .sort((a, b) => a.action.localeCompare(b.action));
  return (
    <Section title={group.title}>
      <ul className="card divided permissions">
        {members.map((permission) => (
          <ModeRow key={permission.action} {...permission} />
        ))}
      </ul>
    </Section>
  );
}

function ModeRow({ action, label, mode }: Permission) {
  const id = useId();
  const change = useModeChange(action);
  const shown = change.isPending ? change.variables : mode;
  return (
    <li className="row">
      <p id={id} className="grow">
        {label}
      </p>
      <div role="radiogroup" className="modes" aria-labelledby={id}>
        {MODES.map(([value, name]) => (
          <label key={value} data-mode={value}>
            <input
              type="radio"
              name={id}
              checked={shown === value}
              onChange={() => change.mutate(value)}
            />
            {name}
          </label>
        ))}
      </div>
    </li>
  );
}
