const DAY_MS = 86_400_000;

/** The ISO week of a contract time, as `2026-W49`; null for anything else. The time has no zone, so none is applied. */
export function weekOf(time: string | null): string | null {
  const day = new Date(`${time?.slice(0, 10)}T00:00:00Z`);
  if (Number.isNaN(day.getTime())) return null;
  // A week belongs to the year of its Thursday.
  const thursday = new Date(day.getTime() + (4 - (day.getUTCDay() || 7)) * DAY_MS);
  const year = thursday.getUTCFullYear();
  const week = Math.floor((thursday.getTime() - Date.UTC(year, 0, 1)) / (7 * DAY_MS)) + 1;
  return `${year}-W${String(week).padStart(2, "0")}`;
}
