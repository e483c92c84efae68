import { rubricOf } from "../agreement/judge-looks.ts";
import { TiebreakError } from "../contract/error.ts";
import { isImageName } from "../contract/image-name.ts";
import { criteriaOf } from "../contract/rubric.ts";
import type { Batch } from "../folder/batch/batch.ts";

/** The criteria of the batch's rubric, and those that its looks name. Blind reviewers see them, so none names a file. */
export function criteriaIn({ verdict, records }: Batch): string[] {
  const named = new Set([...records.ledger.criteria.names, ...records.otherLooks.criteria.names]);
  const blind = [...named].filter((name) => !name.split(/[\s,;:()"']+/).some(isImageName));
  return criteriaOf(rubricOf(verdict), blind);
}

export function assertCriterion(batch: Batch, criterion: string): void {
  const criteria = criteriaIn(batch);
  if (criteria.includes(criterion)) return;
  throw new TiebreakError("invalid", "invalid", `the criterion must be one of this batch's: ${criteria.join(", ")}`);
}
