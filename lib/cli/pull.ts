import path from "node:path";
import { recordSchema } from "../api/schemas/pipeline.ts";
import { sha256 } from "../contract/digest.ts";
import { TiebreakError } from "../contract/error.ts";
import type { ImageRef } from "../contract/rows.ts";
import { count } from "../contract/wording/count.ts";
import { applyPull } from "../exchange/transfer/apply-pull.ts";
import { openOrCreate, verdictFolderOf } from "../folder/batch/open-work-folder.ts";
import { VERDICT } from "../folder/disk/work-files.ts";
import { verifyFolder } from "../folder/results/verify.ts";
import { findWorkFolder } from "../folder/search/find-batches.ts";
import { printResult, printWarnings } from "./output.ts";
import { Server } from "./server.ts";

const DIFFERENCES_LISTED = 5;

export async function pull(address: string, dir: string, { token }: { token?: string }): Promise<void> {
  const { server, id } = Server.ofBatch(address, token);
  const { batch, ...record } = await server.ask(recordSchema, `/batches/${id}/record`);
  async function fetchImage(image: ImageRef): Promise<Buffer> {
    const bytes = await server.send(`/batches/${id}/originals/${image.sha256}`);
    if (sha256(bytes) === image.sha256) return bytes;
    throw new TiebreakError("conflict", "image-changed", `${image.file} changed during the pull; pull again`);
  }
  const workDir = findWorkFolder(dir) ?? verdictFolderOf(dir);
  const { unpushed, warnings } = await applyPull(await openOrCreate(workDir), record, fetchImage);
  const { holds, differences, signoff } = await verifyFolder(workDir);
  if (unpushed > 0) {
    const effect = signoff?.stale
      ? ", and make the sign-off stale"
      : signoff
        ? ", and could make the sign-off stale"
        : "";
    warnings.push(
      `this folder has ${count(unpushed, "look")} that the server lacks. Looks that were never pushed are kept here${effect}`,
    );
  }
  if (signoff && !holds)
    warnings.push(`the sign-off does not hold here: ${differences.slice(0, DIFFERENCES_LISTED).join("; ")}`);
  printWarnings(warnings);
  const { name, round, stage, headline } = batch;
  printResult({
    url: server.pageOf(id),
    batch: id,
    name,
    round,
    stage,
    headline,
    verdict: path.join(workDir, VERDICT),
    holds,
    unpushed,
  });
}
