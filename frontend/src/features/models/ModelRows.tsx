import { Download, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ModelsOverview, Schemas } from "../../api/types";
import { formatBytes } from "../../format/amounts";
import { Button, IconButton } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Section } from "../../ui/Page";
import { sizeToFetch } from "./DownloadCard";
import { choose, fetchEmbedder, remove, useModelAction } from "./modelQueries";

interface Props {
  overview: ModelsOverview;
}

const FITS = {
  gpu: "Fits the graphics card.",
  cpu: "Would run on the processor, which is slower.",
  too_big: "Too big for this computer’s memory.",
};

export function Row(props: {
  name: string;
  tag?: string | false;
  detail: string;
  children?: ReactNode;
}) {
  return (
    <li className="row model-row">
      <div className="grow">
        <p className="row">
          <strong>{props.name}</strong>
          {props.tag && <span className="tag">{props.tag}</span>}
        </p>
        <p className="hint">{props.detail}</p>
      </div>
      {props.children}
    </li>
  );
}

export function Installed({ overview }: Props) {
  const action = useModelAction();
  const [doomed, setDoomed] = useState<Schemas["InstalledModel"] | null>(null);
  const keep = () => setDoomed(null);
  if (overview.installed.length === 0) return null;
  return (
    <Section title="On this computer">
      <ul className="card divided">
        {overview.installed.map((model) => (
          <Row
            key={model.id}
            name={model.name}
            tag={model.chosen && "Chosen"}
            detail={formatBytes(model.size_bytes)}
          >
            {(!model.chosen || !overview.engine.installed) && (
              <Button
                aria-label={`Use ${model.name}`}
                onClick={() => action.mutate(choose(model.id))}
              >
                Use
              </Button>
            )}
            {model.removable && (
              <IconButton
                icon={Trash2}
                label={`Delete ${model.name}`}
                onClick={() => setDoomed(model)}
              />
            )}
          </Row>
        ))}
      </ul>
      {doomed && (
        <Dialog title={`Delete ${doomed.name}?`} onClose={keep}>
          <div className="stack">
            <p>
              This frees {formatBytes(doomed.size_bytes)}. To use it again you would have to
              download it.
            </p>
            <div className="row end">
              <Button onClick={keep}>Keep it</Button>
              <Button
                tone="danger"
                onClick={() => action.mutate(remove(doomed.id), { onSettled: keep })}
              >
                Delete
              </Button>
            </div>
          </div>
        </Dialog>
      )}
    </Section>
  );
}

export function Catalogue({ overview }: Props) {
  const action = useModelAction();
  const missing = overview.catalogue.filter((model) => !model.installed);
  if (missing.length === 0) return null;
  return (
    <Section title="Catalogue">
      <ul className="card divided">
        {missing.map((model) => (
          <Row
            key={model.id}
            name={model.name}
            tag={(model.default && "Recommended") || (model.starter && "Starter")}
            detail={`${model.description} ${overview.gpu || model.fit === "too_big" ? FITS[model.fit] : ""}`}
          >
            <Button
              tone={model.default && overview.installed.length === 0 ? "primary" : "plain"}
              icon={Download}
              aria-label={`Download ${model.name}, ${sizeToFetch(model, overview)}`}
              disabled={overview.download?.state === "running"}
              onClick={() => action.mutate(choose(model.id))}
            >
              {sizeToFetch(model, overview)}
            </Button>
          </Row>
        ))}
      </ul>
      <p className="hint">
        A download that was stopped or cut off carries on from where it stopped.
        {!overview.engine.installed &&
          ` The sizes include ${formatBytes(overview.engine.download_bytes)} for the engine.`}
      </p>
    </Section>
  );
}

export function Embedder({ overview }: Props) {
  const action = useModelAction();
  const size = formatBytes(overview.embedder.download_bytes);
  return (
    <Section title="Understanding">
      <ul className="card">
        <Row
          name="Embedder"
          tag={overview.embedder.installed && "Installed"}
          detail="A small model that helps Kreo recognise a request in unusual wording."
        >
          {!overview.embedder.installed && (
            <Button
              icon={Download}
              aria-label={`Download the embedder, ${size}`}
              disabled={overview.download?.state === "running"}
              onClick={() => action.mutate(fetchEmbedder)}
            >
              {size}
            </Button>
          )}
        </Row>
      </ul>
    </Section>
  );
}
