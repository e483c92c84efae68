import type { Anchor, Fault, FitAnswer } from "../../contract/evidence.ts";
import { checkKey, suitsAnswer } from "../../contract/faults.ts";
import type { UnsignedEntry } from "../../contract/journal/journal-entries.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { newcomersOf } from "../../folder/batch/newcomers.ts";
import type { Candidate } from "../../folder/snapshot/candidates.ts";
import { invalid } from "./decide.ts";

// Each of these checks one judgement of an image, and gives the entry that records it.

export function faultEntry(
  { sha256: image, file, fit }: Candidate,
  fault: Fault,
): Extract<UnsignedEntry, { type: "fault" }> {
  const checks = fit.checks.filter(({ check }) => checkKey(check) === checkKey(fault.check));
  if (checks.length === 0) throw invalid(`${file} has no check “${fault.check}”`);
  if (!checks.some(({ pass }) => suitsAnswer(fault.class, pass))) {
    throw invalid(
      "a check that fails is a brief gap or an image fault, and only one that passes is an intent mismatch",
    );
  }
  return { type: "fault", image, ...fault };
}

export function fitEntry({ sha256: image, fit }: Candidate, { verdict, hardFails }: FitAnswer): UnsignedEntry {
  if (verdict === "DOES NOT FIT" && hardFails.length === 0) throw invalid("DOES NOT FIT needs its hard fails");
  if (verdict !== "DOES NOT FIT" && hardFails.length > 0) throw invalid("an image with a hard fail does not fit");
  const unproven = fit.checks.find(({ pass }) => pass !== true);
  if (verdict === "FITS" && unproven) {
    throw invalid(
      `FITS needs every check to pass, but “${unproven.check}” ${unproven.pass === null ? "is unknown" : "fails"}`,
    );
  }
  return { type: "fit", image, verdict, hardFails };
}

/** The references may be any images in the folder, of the batch or not. */
export async function scoreEntry(
  { sha256: image }: Candidate,
  batch: Batch,
  { score, anchors }: { score: number; anchors: Anchor[] },
): Promise<UnsignedEntry> {
  const wanted = new Set(anchors.map(({ file }) => file.normalize()));
  const others = await newcomersOf(batch, (file) => wanted.has(file.normalize()));
  const { locations } = await batch.snapshot();
  const files = new Map(
    [...locations.references, ...locations.found.values(), ...others].map((ref) => [ref.file.normalize(), ref]),
  );
  const hashed = anchors.map((anchor) => {
    const found = files.get(anchor.file.normalize());
    if (!found) throw invalid(`the batch's folder has no image ${anchor.file}`);
    return { ...anchor, file: found.file, sha256: found.sha256 };
  });
  if (new Set([image, ...hashed.map(({ sha256 }) => sha256)]).size < 4) {
    throw invalid("an absolute score needs three different reference images, none of them the one that is scored");
  }
  return { type: "score", image, score, anchors: hashed };
}
