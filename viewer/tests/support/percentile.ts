/** Such as "12 ms". */
export function percentile(times: number[], share: number): string {
  const sorted = times.toSorted((a, b) => a - b);
  return `${sorted[Math.round(share * (sorted.length - 1))]?.toFixed(0)} ms`;
}
