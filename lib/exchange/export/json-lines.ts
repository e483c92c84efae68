import { formatLine, otherSide, shownFirst } from "../../contract/new-rows.ts";
import { batchTags } from "../../contract/tags.ts";
import { textIn } from "../../contract/verdict.ts";
import { named, standingDecisions } from "./decisions.ts";
import type { Member } from "./member.ts";
import { preferencesOf, type ExportFilter } from "./preferences.ts";
import { studyPicks } from "./study-picks.ts";

export function jsonLines(rows: readonly object[]): string {
  return rows.map(formatLine).join("");
}

/** Every row has the same keys with the same types. So tags, which differ from image to image, are JSON in a text. */
export async function preferenceRows(member: Member, filter: ExportFilter): Promise<object[]> {
  const { snapshot, name, prefix } = member;
  const [prompt, tags] = [textIn(snapshot.stored.brief), JSON.stringify(batchTags(snapshot.stored))];
  return (await preferencesOf(member, filter)).map((preference) => {
    const [chosen, rejected] = [preference[preference.winner], preference[otherSide(preference.winner)]];
    return {
      prompt,
      chosen: chosen.file,
      rejected: rejected.file,
      source: preference.decidedBy,
      by: preference.by,
      chosen_sha256: chosen.sha256,
      rejected_sha256: rejected.sha256,
      pair: preference.pair,
      batch: name,
      // Hugging Face's image folders load the image for each key that ends so.
      chosen_image_file_name: prefix + chosen.file,
      rejected_image_file_name: prefix + rejected.file,
      chosen_source: chosen.source,
      rejected_source: rejected.source,
      chosen_tags: JSON.stringify(chosen.tags),
      rejected_tags: JSON.stringify(rejected.tags),
      batch_tags: tags,
    };
  });
}

/** People's rulings and a study's answers, in the form in which the judge's makers keep the labels that they measure it by. */
export function labelRows(member: Member): object[] {
  const { snapshot } = member;
  const ruled = standingDecisions(snapshot).map(({ pair, ruling }) => {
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
  });
  const answered = studyPicks(member).map(({ a, b, winner, shownFirst, note, at }) => {
    return { a, b, pick: winner ?? "tie", by: "human", shown_first: shownFirst, note, at };
  });
  return [...ruled, ...answered];
}
