import { count } from "../../contract/wording/count.ts";
import type { Act } from "../acts.ts";
import { imageList, listOf, say, type Phrase, type Wording } from "./phrase.ts";
import { wordAccount } from "./word-account.ts";
import { wordEntry } from "./word-entry.ts";
import { wordSetting } from "./word-setting.ts";
import { choiceIn, wordRuling, wordVote } from "./word-vote.ts";

function wordCast({ images, vote, revises }: Extract<Act, { type: "vote.cast" }>): Phrase {
  const choice = wordVote(images, vote);
  if (!revises) return choice;
  if (choiceIn(vote) !== choiceIn(revises)) return say`changed their answer, and ${choice}`;
  const isInsisted = JSON.stringify(vote) === JSON.stringify(revises);
  return say`${isInsisted ? "answered again" : "changed their remarks"}, and still ${choice}`;
}

/** `amounts` is by noun. */
function counted(amounts: Record<string, number>): string[] {
  return Object.entries(amounts).flatMap(([noun, amount]) => (amount > 0 ? count(amount, noun) : []));
}

function wordPush({ isNew, added }: Extract<Act, { type: "batch.pushed" }>): Phrase {
  const gained = counted({ file: added.files, pair: added.pairs, look: added.looks });
  if (gained.length === 0) return say`pushed a change to the verdict`;
  return say`pushed ${isNew ? "a new batch with " : ""}${listOf(gained)}`;
}

function wordImport(act: Extract<Act, { type: "comparisons.imported" }>): Phrase {
  const { rows, added, keptAside, newVotes = 0, folder, batches } = act;
  const gained = counted({ pair: added.pairs, look: added.looks + keptAside, ruling: added.rulings });
  const what = gained.length > 0 ? listOf(gained) : newVotes > 0 ? count(newVotes, "vote") : "nothing";
  const study = batches ? ` into ${count(batches, "batch", "batches")}${folder ? ` under “${folder}”` : ""}` : "";
  return say`imported ${count(rows, "comparison")}${study}, which added ${what}`;
}

function wordStudyImages({ folder, added }: Extract<Act, { type: "study.filled" }>): Phrase {
  const gained = listOf(counted({ image: added.images, reference: added.references }));
  return say`added ${gained} to the study ${folder || "in the served folder"}`;
}

/** `people` has the names of all who were ever on the team, by id. */
export function wordAct(act: Act, people: ReadonlyMap<string, string>): Wording {
  const worded = (action: string, phrase: Phrase, note?: string | null): Wording => ({ action, phrase, note });
  switch (act.type) {
    case "vote.cast":
      return worded("Vote", wordCast(act), act.vote.note);
    case "vote.undone":
      return worded("Undo a vote", say`undid their answer on ${imageList(act.images)}`);
    case "task.skipped":
      return worded("Put a question aside", say`skipped the question on ${imageList(act.images)}`);
    case "task.unskipped":
      return worded("Undo a skip", say`went back to the question on ${imageList(act.images)}`);
    case "ruling.made":
      return worded("Rule", wordRuling(act.images, act.vote), act.vote.note);
    case "ruling.taken-back":
      return worded("Take back a ruling", say`took back the ruling on ${imageList(act.images)}`);
    case "answers.withdrawn":
      return worded("Withdraw answers", say`withdrew the answers on ${imageList(act.images)}`);
    case "rulings.restored":
      return worded("Put rulings back", say`put back ${count(act.rulings, "ruling")} that the folder had lost`);
    case "rulings.let-go":
      return worded("Let rulings go", say`let go of ${count(act.rulings, "ruling")} that the folder had lost`);
    case "entry.recorded":
      return wordEntry(act.entry, act.images);
    case "setting.changed":
      return worded("Change a setting", wordSetting(act, people));
    case "batches.uploaded":
      return worded("Upload", say`uploaded ${listOf(act.batches)}`);
    case "study.filled":
      return worded("Add to a study", wordStudyImages(act));
    case "batch.pushed":
      return worded("Push", wordPush(act));
    case "batch.archived":
      return worded("Archive", say`archived ${act.name}`);
    case "batch.brought-back":
      return worded("Bring a batch back", say`brought ${act.name} back from the archive`);
    case "batch.deleted":
      return worded("Delete a batch", say`deleted ${act.name}`);
    case "webhook.added":
      return worded("Add a webhook", say`added a webhook to ${act.host}`);
    case "webhook.removed":
      return worded("Remove a webhook", say`removed a webhook to ${act.host}`);
    case "webhook.tested":
      return worded("Test a webhook", say`sent a test to ${act.host}`);
    case "webhook.retried":
      return worded("Retry a delivery", say`had a message sent to ${act.host} again`);
    case "batch.begun":
      return worded("Begin a batch", say`began a batch of ${count(act.size, "image")} for people to rank`);
    case "judge.started":
      return worded("Start the judge", say`set ${act.model} to work, for about ${count(act.looks, "look")}`);
    case "judge.stopped":
      return worded("Stop the judge", say`stopped ${act.model} after ${count(act.looks, "look")}`);
    case "comparisons.imported":
      return worded("Import", wordImport(act));
    case "file.downloaded":
      return worded("Download", say`downloaded ${act.file}`);
    default:
      return wordAccount(act);
  }
}
