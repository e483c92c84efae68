import { isDeepStrictEqual } from "node:util";
import { modelOf } from "../../agreement/judge-looks.ts";
import { placeLooks, rowsOf } from "../../agreement/place-looks.ts";
import { newPairRow, otherSide, type PairSides } from "../../contract/new-rows.ts";
import { isObject, newVerdict, type JsonObject } from "../../contract/verdict.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { withJudgeAtWork } from "../../folder/creating/finish-verdict.ts";
import { startOf } from "../../folder/snapshot/round.ts";
import type { Row } from "../../ranking/pair.ts";
import type { Judge } from "../judge.ts";
import { looksOf, type Agenda } from "./agenda.ts";
import { withJudging } from "./judging-key.ts";
import type { LookKeeper } from "./looks.ts";

/** Everything that one run writes to a batch. Until the first answer comes, a finished batch stays finished. */
export class Desk implements LookKeeper {
  hasWritten = false;

  constructor(
    readonly batch: Batch,
    private readonly judge: Judge,
    private readonly agenda: Agenda,
  ) {}

  /** A lead may sign off while the judge is at work. */
  isOpen(): boolean {
    return !this.batch.journal.signoff;
  }

  /** A pair that got no answer is listed all the same: with an order missing, it waits for people. */
  keep(sides: PairSides, given: Row | null): Promise<void> {
    const { a, b } = sides;
    const { batch, judge } = this;
    return batch.write(async (writer) => {
      // A look that is paid for is kept, but must not make a sign-off stale.
      if (!this.isOpen()) return writer.appendOtherLooks(rowsOf(sides, given ? [given] : []));
      await this.#begin();
      if (!batch.ledger.between(a.sha256, b.sha256)) await writer.appendPairs([newPairRow(a, b)]);
      const pair = batch.ledger.between(a.sha256, b.sha256)!;
      const look = given && { ...given, ...sidesIn(pair, a, given) };
      // Another run may have made the same look, and a third row would decide a split pair.
      if (!look || looksOf(batch, pair, judge.name).some(({ order }) => order === look.order)) return;
      const recorded = { present: pair.looks, aside: batch.records.otherLooks.at(pair), model: modelOf(batch.verdict) };
      const { counted, aside } = placeLooks(pair, judge.name, [look], recorded);
      await writer.appendOtherLooks(rowsOf(pair, aside));
      await writer.appendMatches(rowsOf(pair, counted));
    });
  }

  /** Changes verdict.json, unless the batch has been signed off. */
  amend(change: (verdict: JsonObject) => JsonObject): Promise<void> {
    return this.batch.write(async () => {
      if (!this.isOpen()) return;
      await this.#begin();
      await this.#edit(change);
    });
  }

  async #begin(): Promise<void> {
    if (this.hasWritten) return;
    const { fresh, looksPerImage } = this.agenda;
    const judging = { new: [...(fresh ?? [])].map(startOf), looks_per_image: looksPerImage, stopped: undefined };
    await this.#edit((verdict) => withJudging(this.#withName(withJudgeAtWork(verdict)), judging));
    this.hasWritten = true;
  }

  /** The verdict names its first judge only, since looks without a `judge` are that one's. */
  #withName(verdict: JsonObject): JsonObject {
    const { name, promptVersion } = this.judge;
    const named = modelOf(verdict);
    if (named ? named !== name : this.batch.records.looks > 0) return verdict;
    const stated = { model: name, ...(promptVersion && { prompt_version: promptVersion }) };
    return { ...verdict, judge: { ...(isObject(verdict.judge) && verdict.judge), ...stated } };
  }

  #edit(change: (verdict: JsonObject) => JsonObject): Promise<void> {
    const { verdictFile } = this.batch;
    return verdictFile.edit(() => {
      const before = verdictFile.readForEditing() ?? newVerdict();
      const after = change(before);
      return isDeepStrictEqual(before, after) ? null : after;
    });
  }
}

/** Somebody else may have listed the pair meanwhile, with its sides the other way round. */
function sidesIn(pair: PairSides, a: PairSides["a"], { order, winner }: Row): Pick<Row, "order" | "winner"> {
  if (pair.a.sha256 === a.sha256) return { order, winner };
  return { order: order === "1" ? "2" : "1", winner: winner && otherSide(winner) };
}
