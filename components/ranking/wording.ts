import type { RankingRow } from "@/lib/api/client/ranking";
import { percent } from "@/lib/contract/wording/percent";

/** A chance as a whole percentage. A simulation proves nothing certain or impossible, so neither is printed. */
export function chance(share: number): string {
  return share < 0.005 ? "<1%" : share >= 0.995 ? ">99%" : percent(share);
}

/** "3", "3–7". */
export function span([from, to]: readonly [number, number]): string {
  return from === to ? String(from) : `${from}–${to}`;
}

/** The ranking counts an abstained pair as a tie. */
export function record({ wins, losses, ties }: Pick<RankingRow, "wins" | "losses" | "ties">): string {
  return `Won ${wins} and lost ${losses}${ties > 0 ? `, with ${ties} undecided` : ""}`;
}
