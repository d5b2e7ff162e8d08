import { type Measure, type Sample, sleepsOf, spanOf, stretchesOf } from "./plot";

interface ChartProps {
  title: string;
  detail?: string;
  measure: Measure;
  samples: readonly Sample[];
}

export function Chart({ title, detail, measure, samples }: ChartProps) {
  const stretches = stretchesOf(samples, measure);
  const now = samples.at(-1)?.[measure] ?? null;
  const peak = Math.round(Math.max(...stretches.flat().map(([, percent]) => percent)));
  const span = spanOf(samples);
  return (
    <figure className="chart">
      <figcaption>
        <span>{title}</span>
        <strong>{now === null ? "–" : `${Math.round(now)}%`}</strong>
        {detail && <span className="hint">{detail}</span>}
      </figcaption>
      {stretches.length === 0 ? (
        <p className="hint">{samples.length > 0 ? "No reading on this computer." : "Measuring…"}</p>
      ) : (
        <svg
          viewBox={`${-span} -100 ${span} 100`}
          preserveAspectRatio="none"
          role="img"
          aria-label={`${title} over the last ${span / 60} minutes, at most ${peak}%`}
        >
          {sleepsOf(samples).map(({ from, to, reason }, index) => (
            <rect key={index} className="asleep" x={-from} y={-100} width={from - to} height={100}>
              <title>{reason}</title>
            </rect>
          ))}
          <path className="rule" d={`M${-span},-100H0M${-span},-50H0M${-span},0H0`} />
          {stretches.map((stretch, index) => {
            const line = `M${stretch.map(([ago, percent]) => `${-ago},${-percent}`).join("L")}`;
            return (
              <g key={index}>
                <path className="area" d={`${line}V0H${-(stretch[0]?.[0] ?? 0)}Z`} />
                <path className="line" d={line} />
              </g>
            );
          })}
        </svg>
      )}
    </figure>
  );
}
