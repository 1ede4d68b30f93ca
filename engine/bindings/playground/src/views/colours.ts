const TEAMS = ["var(--blue)", "var(--rose)", "var(--good)", "var(--violet)", "var(--accent)"];

export function teamColour(place: number): string {
  return TEAMS[place % TEAMS.length] ?? "var(--muted)";
}

/** Steps round the hues by the golden angle, so that neighbours in a list differ most. */
export function effectColour(place: number): string {
  return `oklch(0.78 0.13 ${(140 + 137.5 * place) % 360})`;
}
