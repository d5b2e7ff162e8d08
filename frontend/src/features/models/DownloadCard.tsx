import type { ModelsOverview, Schemas } from "../../api/types";
import { formatBytes } from "../../format/amounts";
import { Button } from "../../ui/Button";
import { Problem } from "../../ui/States";
import {
  choose,
  dismissDownload,
  fetchEmbedder,
  fetchVoice,
  stopDownload,
  useDownload,
  useModelAction,
} from "./modelQueries";

/** What choosing a model would fetch, llama-server included. */
export function sizeToFetch(model: Schemas["CatalogueModel"], { engine }: ModelsOverview): string {
  return formatBytes((model.installed ? 0 : model.download_bytes) + engine.download_bytes);
}

export function DownloadCard({ overview }: { overview: ModelsOverview }) {
  const action = useModelAction();
  const download = useDownload(overview);
  if (!download) return null;
  const { name, model, step, done_bytes: done, total_bytes: total } = download;
  const fetchNamed = download.part === "voice" ? fetchVoice : choose;
  const resume = () => action.mutate(model ? fetchNamed(model) : fetchEmbedder);
  const dismiss = (
    <Button tone="quiet" onClick={() => action.mutate(dismissDownload)}>
      Dismiss
    </Button>
  );

  if (download.state === "running") {
    return (
      <section className="card padded stack" aria-label="Download">
        <div className="row">
          <strong className="grow">
            {overview.download ? "Getting" : "Stopped getting"} {name}
          </strong>
          {overview.download ? (
            <Button onClick={() => action.mutate(stopDownload)}>Cancel</Button>
          ) : (
            <Button onClick={resume}>Resume</Button>
          )}
          {!overview.download && dismiss}
        </div>
        <progress
          aria-label={step}
          max={total || undefined}
          value={total || !overview.download ? done : undefined}
        />
        <p className="row hint">
          <span className="grow">{overview.download ? step : "What has arrived is kept."}</span>
          {total ? `${formatBytes(done)} of ${formatBytes(total)}` : null}
        </p>
      </section>
    );
  }

  const fallback = overview.catalogue.find((entry) => entry.id === download.fallback);
  return (
    <section className="card padded stack" aria-label="Download">
      <strong>Couldn’t get {name}</strong>
      <Problem>{download.error}</Problem>
      {fallback && (
        <p className="hint">
          {fallback.name}: {fallback.description}
        </p>
      )}
      <div className="row">
        {fallback && (
          <Button tone="primary" onClick={() => action.mutate(choose(fallback.id))}>
            Use the starter model{!fallback.installed && ` · ${sizeToFetch(fallback, overview)}`}
          </Button>
        )}
        <Button onClick={resume}>Try again</Button>
        {dismiss}
      </div>
    </section>
  );
}
