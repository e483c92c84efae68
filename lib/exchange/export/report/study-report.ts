import { errorCode, errorMessage } from "../../../contract/error.ts";
import { SOURCE_TAG } from "../../../contract/source-tag.ts";
import { localTime } from "../../../contract/time.ts";
import type { Batch } from "../../../folder/batch/batch.ts";
import { imageTags } from "../../../folder/tags/image-tags.ts";
import { leaderboard, type Leaderboard } from "../../../leaderboard/leaderboard.ts";
import type { StudyBatch } from "../../../leaderboard/tally.ts";
import { studyTallyOf, type ReadStudy } from "../../../standing/study-tally.ts";
import type { Tally } from "../tally.ts";
import { html, type Content } from "./html.ts";
import { leaderboardSections } from "./leaderboard-section.ts";
import { reportPage } from "./page.ts";
import { readableTime } from "./pair-sections.ts";

/** The cause, if there are too many sources for one. */
function leaderboardOrCause(batches: readonly StudyBatch[]): Leaderboard | string {
  try {
    return leaderboard(batches);
  } catch (error) {
    if (errorCode(error) === "too-many-sources") return errorMessage(error);
    throw error;
  }
}

/** The tally gets the number of sources, and what was left out. */
export function studyReport(name: string, { batches, leftOut }: ReadStudy, tally: Tally): string {
  const board = leaderboardOrCause(batches);
  tally.leftOut.push(...leftOut.map((batch) => `${batch.name} is left out: ${batch.error}`));
  if (typeof board === "string") tally.leftOut.push(`the leaderboard is left out: ${board}`);
  else tally.rows = board.rows.length;
  const notes = html`<section>
    <h2>Notes</h2>
    ${tally.leftOut.map((line) => html`<p class="text">${line}</p>`)}
  </section>`;
  return reportPage(name, {
    header: null,
    main: [typeof board !== "string" && leaderboardSections(board), tally.leftOut.length > 0 && notes],
    footer: html`<p>Exported ${readableTime(localTime())}.</p>`,
  });
}

/** One batch's own leaderboard, if its images name their models. By file names it would only repeat the ranking. */
export async function sourcesSection(batch: Batch): Promise<Content> {
  const tally = await studyTallyOf(batch, async (snapshot) => {
    const tagged = [...(await imageTags(snapshot))];
    return new Map(tagged.filter(([, { tags }]) => SOURCE_TAG in tags));
  });
  const board = leaderboardOrCause(tally ? [{ name: "", ...tally }] : []);
  return typeof board !== "string" && board.basis && leaderboardSections(board);
}
