export const inFull = new Intl.NumberFormat("en", { maximumFractionDigits: 2 }).format;

export const inBrief = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
}).format;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
