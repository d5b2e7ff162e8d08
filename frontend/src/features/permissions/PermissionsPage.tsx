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
      <Section title="Kreo may">
        <Loaded query={permissions}>
          {(all) => (
            <ul className="card divided permissions">
              {all.map((permission) => (
                <ModeRow key={permission.action} {...permission} />
              ))}
            </ul>
          )}
        </Loaded>
      </Section>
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
