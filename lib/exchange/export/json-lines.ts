import { formatLine, otherSide, shownFirst } from "../../contract/new-rows.ts";
import { textIn } from "../../contract/verdict.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import type { Pair } from "../../ranking/pair.ts";
import { authorOf } from "../../ranking/rulings.ts";
import { named, standingDecisions } from "./decisions.ts";

function jsonLines(rows: readonly object[]): string {
  return rows.map(formatLine).join("");
}

function decidersOf({ ruling, looks, outcome }: Pair): string[] {
  if (ruling) return ruling.review.voters ?? [authorOf(ruling)];
  return [...new Set(looks.flatMap(({ winner, judge }) => (winner === outcome && judge ? [judge] : [])))];
}

/** One row for each pair with a winner. Ties and abstained pairs prefer nothing, and are left out. */
export function preferences(snapshot: Snapshot): string {
  const prompt = textIn(snapshot.stored.brief);
  return jsonLines(
    snapshot.ranked.played.flatMap((pair) => {
      const { outcome } = pair;
      if (outcome !== "a" && outcome !== "b") return [];
      const chosen = named(snapshot, pair[outcome]);
      const rejected = named(snapshot, pair[otherSide(outcome)]);
      return {
        prompt,
        chosen: chosen.file,
        rejected: rejected.file,
        source: pair.ruling ? "human" : "judge",
        by: decidersOf(pair),
        chosen_sha256: chosen.sha256,
        rejected_sha256: rejected.sha256,
        pair: pair.pair,
      };
    }),
  );
}

/** People's rulings, in the form in which the judge's makers keep the labels that they measure it by. */
export function labels(snapshot: Snapshot): string {
  return jsonLines(
    standingDecisions(snapshot).map(({ pair, ruling }) => {
      const { voters, imported, note } = ruling.review;
      // Several voters did not all see one order.
      const isOneView = (voters?.length ?? 1) === 1 && !imported;
      return {
        a: named(snapshot, pair.a),
        b: named(snapshot, pair.b),
        pick: ruling.winner ?? "tie",
        by: "human",
        shown_first: isOneView ? shownFirst(pair, ruling.order) : null,
        note: note ?? null,
        at: ruling.at,
      };
    }),
  );
}
