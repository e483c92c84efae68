import { errorCode } from "../../../contract/error.ts";
import { SOURCE_TAG } from "../../../contract/tags.ts";
import { localTime } from "../../../contract/time.ts";
import type { Batch } from "../../../folder/batch/batch.ts";
import { imageTags } from "../../../folder/tags/image-tags.ts";
import { leaderboard } from "../../../leaderboard/leaderboard.ts";
import { studyTallyOf, type ReadStudy } from "../../../standing/study-tally.ts";
import { html, type Content } from "./html.ts";
import { leaderboardSections } from "./leaderboard-section.ts";
import { reportPage } from "./page.ts";
import { readableTime } from "./pair-sections.ts";

export function studyReport(name: string, { batches, leftOut }: ReadStudy): string {
  const notes = html`<section>
    <h2>Left out</h2>
    ${leftOut.map((batch) => html`<p class="text"><bdi>${batch.name}</bdi>: ${batch.error}</p>`)}
  </section>`;
  return reportPage(name, {
    header: null,
    main: [leaderboardSections(leaderboard(batches)), leftOut.length > 0 && notes],
    footer: html`<p>Exported ${readableTime(localTime())}.</p>`,
  });
}

/** One batch's own leaderboard, if its images name their models. By file names it would only repeat the ranking. */
export async function sourcesSection(batch: Batch): Promise<Content> {
  const tally = await studyTallyOf(batch, async (snapshot) => {
    const tagged = [...(await imageTags(snapshot))];
    return new Map(tagged.filter(([, { tags }]) => SOURCE_TAG in tags));
  });
  try {
    const board = tally && leaderboard([{ name: "", ...tally }]);
    return board?.basis && leaderboardSections(board);
  } catch (error) {
    if (errorCode(error) === "too-many-sources") return null;
    throw error;
  }
}
