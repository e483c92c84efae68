import { pairId } from "../../contract/digest.ts";
import type { AuditSubject } from "../../db/tables/audit-subjects.ts";
import type { Act } from "../acts.ts";
import type { NamedBatch } from "../changes.ts";

function pairsAmong(images: readonly string[]): string[] {
  return images.flatMap((first, at) => images.slice(at + 1).map((second) => pairId(first, second)));
}

/** What the trail can be filtered by to find an act: its images, and the pairs that it decides. */
export function subjectsOf(entryId: number, act: Act, batch?: NamedBatch): AuditSubject[] {
  const groups = "pairs" in act ? act.pairs : "images" in act ? [act.images] : [];
  const pairs = act.type === "entry.recorded" ? [] : groups.flatMap(pairsAmong);
  return [
    ...[...new Set(groups.flat())].map((subject) => ({ entryId, subject, file: batch?.fileOf(subject) ?? null })),
    ...pairs.map((subject) => ({ entryId, subject, file: null })),
  ];
}
