import path from "node:path";
import { isUnder } from "../../contract/batch-name.ts";
import { TiebreakError } from "../../contract/error.ts";
import { inNameOrder } from "../../contract/wording/name-order.ts";
import type { StudyToExport } from "../../exchange/export/export-study.ts";
import type { Context } from "../context.ts";

/** The served batches under a folder that are not archived, named and ordered as the command has them. */
export async function studyToExport({ batches }: Context, folder: string): Promise<StudyToExport> {
  const listed = (await batches.list()).filter(({ name, stage }) => stage !== "archived" && isUnder(folder, name));
  if (listed.length === 0) throw new TiebreakError("not-found", "no-batch", `no batch under ${JSON.stringify(folder)}`);
  const depth = folder === "" ? 0 : folder.split("/").length;
  return {
    name: path.posix.basename(folder) || "study",
    batches: listed
      .map(({ id, name }) => ({ name: name.split("/").slice(depth).join("/") || ".", open: () => batches.open(id) }))
      .sort((x, y) => inNameOrder(x.name, y.name)),
  };
}
