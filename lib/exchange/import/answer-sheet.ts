import { pairId } from "../../contract/digest.ts";
import type { ImageRef } from "../../contract/rows.ts";
import { inBothOrders, NAME_LENGTH, type Answer } from "./answer.ts";
import { importError, type Reading, type Skipped } from "./comparison.ts";
import type { ImportOptions } from "./import-options.ts";
import type { PreparedImport } from "./import-result.ts";
import type { Choice } from "./picks.ts";
import { plainText, readRemarks } from "./remarks.ts";

const NO_SIDES = "the file does not say which image was shown first, so each result counts as a look in both orders";

/** Turns a file's choices into answers, and keeps account of its rows. */
export class AnswerSheet {
  readonly #used = new Set<Choice | string>();
  readonly #skipped: Skipped[];
  readonly #trimmed = new Map<string, Skipped>();
  readonly votes: boolean;
  readonly judge: string;
  readonly #hasSides: boolean;
  readonly #isDoubled: boolean;

  constructor(reading: Reading, skipped: readonly Skipped[], { votes = false, judge, bothOrders }: ImportOptions) {
    this.#skipped = [...reading.skipped, ...skipped];
    this.votes = votes;
    this.judge = judge ?? "imported";
    this.#hasSides = reading.layout === "sides";
    this.#isDoubled = !votes && (Boolean(bothOrders) || !this.#hasSides);
  }

  skip({ where }: Choice, cause: string): void {
    const last = this.#skipped.at(-1);
    const isSameRow = !this.#hasSides && last?.where === where && last.cause === cause;
    if (!isSameRow) this.#skipped.push({ where, cause });
  }

  /** By pair id, in the order of the file. `imageOf` knows both sides of every choice. */
  answersOf(choices: readonly Choice[], imageOf: (name: string) => ImageRef): Map<string, Answer[]> {
    const answers = new Map<string, Answer[]>();
    for (const choice of choices) {
      const { where, pick, details = {}, isCounted } = choice;
      const [left, right] = [imageOf(choice.left), imageOf(choice.right)];
      if (left.sha256 === right.sha256) {
        this.skip(choice, left.file === right.file ? "the same image on both sides" : "the two files are identical");
        continue;
      }
      const { remarks, losses } = readRemarks(details);
      for (const cause of losses) this.#trimmed.set(`${where} ${cause}`, { where, cause });
      const named = plainText(choice.by);
      const by = (named || this.judge).slice(0, NAME_LENGTH);
      const answer = { left, right, pick, by, isNamed: named !== "" && !isCounted, at: details.at, ...remarks };
      const id = pairId(left.sha256, right.sha256);
      if (!answers.has(id)) answers.set(id, []);
      answers.get(id)!.push(...(this.#isDoubled ? inBothOrders(answer) : [answer]));
      // A row of counts or of ranks is one row, however many choices it gives.
      this.#used.add(this.#hasSides && !isCounted ? choice : where);
    }
    return answers;
  }

  /** Takes back the choices that `answersOf` counted, for a batch that cannot have them. */
  withdraw(choices: readonly Choice[], cause: string): void {
    for (const choice of choices)
      if (this.#used.delete(choice) || this.#used.delete(choice.where)) this.skip(choice, cause);
  }

  /** Refuses a file of which no row was of use. */
  account(warnings: readonly string[]): Omit<PreparedImport, "answers"> {
    const [first] = this.#skipped;
    if (this.#used.size === 0)
      throw importError(`the file has no comparisons${first ? ` (${first.where}: ${first.cause})` : ""}`);
    return {
      rows: this.#used.size,
      skipped: this.#skipped,
      trimmed: [...this.#trimmed.values()],
      warnings: [...warnings, ...(this.#isDoubled && !this.#hasSides ? [NO_SIDES] : [])],
      votes: this.votes,
      judge: this.judge,
    };
  }
}
