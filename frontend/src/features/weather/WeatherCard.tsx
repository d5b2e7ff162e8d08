import {
  Cloud,
  CloudDrizzle,
  CloudFog,
  CloudLightning,
  CloudMoon,
  CloudRain,
  CloudSnow,
  CloudSun,
  type LucideIcon,
  Moon,
  Sun,
} from "lucide-react";
import type { Schemas } from "../../api/types";
import { pathThrough, scaleFor } from "./curve";
import "./weather.css";

type Column = Schemas["ForecastColumn"];
type Sky = NonNullable<Column["sky"]>;

const SKIES: Record<Sky, { name: string; day: LucideIcon; night?: LucideIcon }> = {
  clear: { name: "Clear", day: Sun, night: Moon },
  partly_cloudy: { name: "Partly cloudy", day: CloudSun, night: CloudMoon },
  cloudy: { name: "Overcast", day: Cloud },
  fog: { name: "Fog", day: CloudFog },
  drizzle: { name: "Drizzle", day: CloudDrizzle },
  rain: { name: "Rain", day: CloudRain },
  snow: { name: "Snow", day: CloudSnow },
  storm: { name: "Thunder", day: CloudLightning },
};

export function WeatherCard({ card }: { card: Schemas["WeatherCard"] }) {
  const { place, period, degrees, columns } = card;
  const highs = columns.map(({ temperature }) => temperature);
  const lows = columns.map(({ low }) => low);
  const scale = scaleFor([...highs, ...lows]);
  return (
    <figure className="card weather-card" aria-label={`Forecast for ${place}`}>
      <figcaption>
        <strong>{place}</strong>
        <span className="hint">{period}</span>
      </figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="weather-scroll" tabIndex={0}>
        <div className="weather-chart">
          <svg
            className="weather-curves"
            viewBox={`0 0 ${columns.length} 100`}
            preserveAspectRatio="none"
            aria-hidden
          >
            <path d={pathThrough(highs, scale)} />
            <path className="lows" d={pathThrough(lows, scale)} />
          </svg>
          <ol>
            {columns.map((column, index) => (
              <ColumnView key={index} column={column} scale={scale} />
            ))}
          </ol>
        </div>
      </div>
      <footer className="hint">
        <span>{degrees}, and the chance of rain or snow</span>
        <a href="https://open-meteo.com/" target="_blank" rel="noreferrer">
          Weather data by Open-Meteo.com
        </a>
      </footer>
    </figure>
  );
}

function ColumnView({ column, scale }: { column: Column; scale: (value: number) => number }) {
  const { label, sky, is_night: isNight, temperature, low, rain_percent: rain } = column;
  const look = sky && SKIES[sky];
  const Icon = look && ((isNight && look.night) || look.day);
  return (
    <li>
      <span className="hint">{label}</span>
      <span className="weather-sky" data-sky={sky} data-night={isNight} title={look?.name}>
        {Icon && <Icon role="img" aria-label={look.name} />}
      </span>
      <span className="weather-plot">
        {temperature !== null && (
          <span style={{ top: `${scale(temperature)}%` }}>
            <strong>{temperature}°</strong>
          </span>
        )}
        {low !== null && (
          <span className="lows" style={{ top: `${scale(low)}%` }}>
            <span className="hint">{low}°</span>
          </span>
        )}
      </span>
      <span className="weather-rain">
        <span style={{ height: `${rain ?? 0}%` }} />
      </span>
      <span className="hint">{rain === null ? "–" : `${rain}%`}</span>
    </li>
  );
}
