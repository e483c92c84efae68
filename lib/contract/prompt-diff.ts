import { diffArrays } from "diff";

interface PromptChange {
  kind: "same" | "added" | "removed";
  words: string;
}

/** Past this many changed words, a prompt is shown as replaced whole. */
const MOST_EDITS = 400;

function wordsOf(prompt: string): string[] {
  return prompt.match(/\S+/g) ?? [];
}

/** Word by word. */
export function promptChanges(from: string, text: string): PromptChange[] {
  const [before, after] = [wordsOf(from), wordsOf(text)];
  const changes = diffArrays(before, after, { maxEditLength: MOST_EDITS }) ?? [
    { removed: true, added: false, value: before },
    { removed: false, added: true, value: after },
  ];
  return changes
    .filter(({ value }) => value.length > 0)
    .map(({ added, removed, value }) => ({
      kind: added ? "added" : removed ? "removed" : "same",
      words: value.join(" "),
    }));
}

/** The contract's `diff`: a line for each run of words that went or came. */
export function promptDiff(from: string, text: string): string {
  return promptChanges(from, text)
    .filter(({ kind }) => kind !== "same")
    .map(({ kind, words }) => `${kind === "added" ? "+" : "-"} ${words}`)
    .join("\n");
}
