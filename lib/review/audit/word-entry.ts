import type { SignoffEntry } from "../../contract/journal/signoff-entries.ts";
import type { ActEntry } from "../acts.ts";
import { imageList, say, type Phrase, type Wording } from "./phrase.ts";
import { wordGoal } from "./word-setting.ts";

function wordSignoff({ result, automatic, repairsUsed }: SignoffEntry, images: readonly string[]): Phrase {
  const chosen = images.length > 0 ? imageList(images) : null;
  if (result === "accepted") return say`accepted ${chosen ?? "the batch"}${automatic ? " automatically" : ""}`;
  const choice = chosen ? say`, choosing ${chosen}` : "";
  if (result === "sent back") return say`sent the batch back for new images${choice}`;
  return say`rejected the batch${repairsUsed === undefined ? "" : ", since its repairs were used up"}${choice}`;
}

/** For a line of review.jsonl, and the images that it is about. */
export function wordEntry(entry: ActEntry, images: readonly string[]): Wording {
  const image = { image: images[0] };
  const worded = (action: string, phrase: Phrase, note?: string): Wording => ({ action, phrase, note });
  switch (entry.type) {
    case "signoff":
      return worded("Sign off", wordSignoff(entry, images), entry.reason);
    case "reopen": {
      const round = entry.round ? ` for round ${entry.round}` : "";
      const joined = images.length > 0 ? say`, with ${imageList(images)}` : "";
      const why = entry.automatic ? ", since new images had come" : joined;
      return worded("Reopen", say`reopened the batch${round}${why}`, entry.reason);
    }
    case "goal": {
      const goal = entry.goal ? `to ${wordGoal(entry.goal)}` : "back to the default";
      return worded("Change the goal", say`set the goal for the batch ${goal}`);
    }
    case "image-joined":
      return worded("Add an image", say`added ${image} to the batch`);
    case "image-retired":
      return worded("Retire an image", say`retired ${image}`);
    case "check": {
      const result = entry.pass === null ? "may or may not pass" : entry.pass ? "passes" : "fails";
      return worded("Answer a check", say`said that ${image} ${result} the check “${entry.check}”`);
    }
    case "check-withdrawn":
      return worded("Take back a check", say`took back the answer to the check “${entry.check}” on ${image}`);
    case "fault":
      return worded(
        "Class a check",
        say`classed the check “${entry.check}” on ${image} as “${entry.class}”`,
        entry.why,
      );
    case "fault-withdrawn":
      return worded("Take back a class", say`took back the class of the check “${entry.check}” on ${image}`);
    case "fit": {
      const verdict = entry.verdict.toLowerCase();
      return worded("Judge the fit", say`said that ${image} ${verdict}`, entry.hardFails.join("; "));
    }
    case "fit-withdrawn":
      return worded("Take back a fit", say`took back the fit verdict on ${image}`);
    case "rating":
      return worded("Rate", say`rated ${image} ${entry.rating} of 4 on ${entry.criterion}`, entry.evidence);
    case "rating-withdrawn":
      return worded("Take back a rating", say`took back the rating of ${image} on ${entry.criterion}`);
    case "score":
      return worded("Score", say`gave ${image} a score of ${entry.score}`);
    case "score-withdrawn":
      return worded("Take back a score", say`took back the score of ${image}`);
    case "finding":
      return worded("Write a finding", say`wrote a ${entry.severity} finding on ${image}`, entry.evidence);
    case "finding-withdrawn":
      return worded("Take back a finding", say`withdrew a finding on ${image}`);
    case "fix":
      return worded("Write a fix", say`wrote a fix for ${image}`, entry.fix);
    case "fix-removed":
      return worded(
        "Take back a fix",
        entry.judge ? say`removed a fix of the judge's` : say`removed a fix for ${image}`,
      );
    case "composition":
      return worded("Compose", say`composed the next attempt from ${imageList(images)}`);
    case "composition-withdrawn":
      return worded("Take back a composition", say`took back the composition of the next attempt`);
  }
}
