import pMap from "p-map";
import { newPairRow, otherSide, shownFirst, winnerOfPick, type PairSides } from "../../contract/new-rows.ts";
import type { Order } from "../../contract/rows.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import type { Row } from "../../ranking/pair.ts";
import type { Briefing } from "../judge.ts";
import type { Run } from "../run.ts";
import type { Viewing } from "./agenda.ts";
import { pathOf } from "./briefing.ts";

/** Where a run's looks at one batch go. */
export interface LookKeeper {
  batch: Batch;
  /** Whether more looks may be begun. */
  isOpen(): boolean;
  /** `look` is null where the judge gave no answer. */
  keep(pair: PairSides, look: Row | null): Promise<void>;
}

async function lookOnce(
  run: Run,
  keeper: LookKeeper,
  briefing: Briefing,
  pair: PairSides,
  order: Order,
): Promise<void> {
  const { judge } = run;
  const { batch } = keeper;
  const side = shownFirst(pair, order);
  const [first, second] = [pair[side], pair[otherSide(side)]];
  const cause = await run.ask(
    [first, second].map((image) => batch.images.locations.fileOf(image)),
    async (call) => judge.look(briefing, [await pathOf(batch, first), await pathOf(batch, second)], call),
    async ({ pick, ...remarks }) => {
      const whose = { judge: judge.name, prompt_version: judge.promptVersion, at: null, review: undefined };
      await keeper.keep(pair, { order, winner: winnerOfPick(pair, order, pick), ...remarks, ...whose });
      run.looks++;
    },
  );
  if (cause !== null) await keeper.keep(pair, null).catch((error: unknown) => run.fail(error));
}

/** Makes these looks, and keeps each as it comes. It says whether all were made. */
export async function lookAt(
  run: Run,
  keeper: LookKeeper,
  briefing: Briefing,
  viewings: readonly Viewing[],
): Promise<boolean> {
  const view = async ({ a, b, orders }: Viewing): Promise<boolean> => {
    // One order alone decides nothing, so it is not paid for.
    if (!keeper.isOpen() || !run.reserve(orders.length)) return false;
    const pair = keeper.batch.ledger.between(a.sha256, b.sha256) ?? newPairRow(a, b);
    await Promise.all(orders.map((order) => lookOnce(run, keeper, briefing, pair, order)));
    return true;
  };
  const begun = await pMap(viewings, view, { concurrency: run.concurrency });
  return begun.every(Boolean) && !run.isCutShort;
}
