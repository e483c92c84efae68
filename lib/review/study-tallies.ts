import { itemTags } from "../contract/tags.ts";
import type { Batch } from "../folder/batch/batch.ts";
import { metadataStamp } from "../folder/search/fingerprint.ts";
import type { Snapshot } from "../folder/snapshot/snapshot.ts";
import { imageTags, type Tagged } from "../folder/tags/image-tags.ts";
import type { StudyTally } from "../leaderboard/tally.ts";
import { studyTallyOf } from "../standing/study-tally.ts";

/** Counts a batch for leaderboards. Its tags are read again only when they can have changed, and not after a vote. */
export class StudyTallies {
  #tags: { key: string; tags: Map<string, Tagged> } | null = null;

  of(batch: Batch): Promise<StudyTally | null> {
    return studyTallyOf(batch, (snapshot) => this.#tagsOf(snapshot, batch.root));
  }

  async #tagsOf(snapshot: Snapshot, root: string): Promise<Map<string, Tagged>> {
    const { items } = snapshot.projection.letters;
    const images = [...snapshot.candidates.values()].map(({ sha256, file }) =>
      JSON.stringify([sha256, file, itemTags(items.get(sha256))]),
    );
    const key = `${metadataStamp(root)} ${images.sort().join()}`;
    if (this.#tags?.key !== key) this.#tags = { key, tags: await imageTags(snapshot) };
    return this.#tags.tags;
  }
}
