type Reading = number | null;

/** Each reading's distance from the chart's top, in percent. A flat line runs through the middle. */
export function scaleFor(readings: readonly Reading[]): (reading: number) => number {
  const known = readings.filter((reading) => reading !== null);
  const [least, most] = [Math.min(...known), Math.max(...known)];
  // Or a change of one degree would look as steep as one of twenty.
  const range = Math.max(most - least, 6);
  return (reading) => 50 - (100 * (reading - (least + most) / 2)) / range;
}

/** An SVG path, one unit wide for each column. A missing reading breaks the line. */
export function pathThrough(
  readings: readonly Reading[],
  scale: (value: number) => number,
): string {
  return readings
    .map((reading, index) => {
      if (reading === null) return "";
      const pen = (readings[index - 1] ?? null) === null ? "M" : "L";
      return `${pen}${index + 0.5},${scale(reading).toFixed(1)}`;
    })
    .join("");
}
