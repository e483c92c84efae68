import { count } from "./count.ts";

const UNITS = ["KiB", "MiB", "GiB", "TiB"];

/** "12 bytes", "3.4 MiB" or "120 GiB". */
export function formatBytes(bytes: number): string {
  const power = Math.min(UNITS.length, Math.floor(Math.log2(bytes) / 10));
  if (power < 1) return count(bytes, "byte");
  const amount = bytes / 1024 ** power;
  return `${amount.toFixed(amount < 10 ? 1 : 0)} ${UNITS[power - 1]}`;
}
