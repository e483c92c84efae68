import type { Composition } from "../../contract/composition.ts";
import type { Anchor, Finding, Rating } from "../../contract/evidence.ts";
import { checkKey } from "../../contract/faults.ts";
import { isObject, textIn, type JsonObject } from "../../contract/verdict.ts";
import { isWritable } from "../../folder/disk/work-files.ts";
import { isAdded, judgesOwn, markOf } from "../../folder/projection/amend.ts";
import type { Assessment } from "../../folder/projection/assessment.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import { criteriaIn } from "../criteria.ts";
import type { ServedBatch } from "../served-batch.ts";
import { viewCandidate, type CandidateView } from "./candidates.ts";
import { findingOf } from "./findings.ts";
import { fixRows } from "./fixes.ts";

interface FixView {
  key: string;
  image: string | null;
  channel: string;
  fix: string;
  prompt: { model: string | null; text: string; diff: string; from: string | null } | null;
  by: string | null;
  judge: string | null;
}

interface EvidenceView {
  brief: string;
  kind: string;
  locked: "signed-off" | "read-only" | null;
  images: (CandidateView & { fit: Assessment; ratings: (Rating & { by: string })[] })[];
  criteria: string[];
  checks: string[];
  findings: (Finding & { key: string; image: string; by: string })[];
  fixes: FixView[];
  composition: Composition | null;
  score: { image: string; score: number; anchors: Anchor[] } | null;
}

function viewFix(key: string, row: JsonObject, { projection }: Snapshot): FixView {
  const { prompt } = row;
  const by = textIn(markOf(row).by) || null;
  return {
    key,
    image: projection.letters.imageOf(row.id) ?? null,
    channel: textIn(row.channel),
    fix: textIn(row.fix),
    prompt: isObject(prompt)
      ? {
          model: textIn(prompt.model) || null,
          text: textIn(prompt.text),
          diff: textIn(prompt.diff),
          from: typeof prompt.from === "string" ? prompt.from : null,
        }
      : null,
    by,
    judge: by && !isAdded(row) ? textIn(judgesOwn(row).fix) : null,
  };
}

/** Fit, findings, fixes, ratings and the score, as a lead reads and edits them. */
export async function viewEvidence(batch: ServedBatch): Promise<EvidenceView> {
  const snapshot = await batch.snapshot();
  const candidates = snapshot.candidates;
  const { evidence, signoff } = batch.journal;
  const { composition, score } = evidence;
  const checks = [...candidates.values()].flatMap(({ fit }) => fit.checks.map(({ check }) => check));
  return {
    brief: textIn(snapshot.stored.brief),
    kind: textIn(snapshot.stored.kind, "pairwise"),
    locked: !isWritable(batch.workDir) ? "read-only" : signoff && "signed-off",
    images: [...candidates.values()].map((candidate) => ({
      ...viewCandidate(batch.id, candidate),
      fit: candidate.fit,
      ratings: [...(evidence.images.get(candidate.sha256)?.ratings.values() ?? [])].map(
        ({ criterion, rating, evidence, by }) => ({ criterion, rating, evidence, by }),
      ),
    })),
    criteria: criteriaIn(batch),
    checks: [...new Map(checks.map((check) => [checkKey(check), check])).values()],
    findings: [...evidence.findings.values()]
      .filter(({ image }) => candidates.has(image))
      .map((finding) => ({ key: finding.key, image: finding.image, by: finding.author.name, ...findingOf(finding) })),
    fixes: [...fixRows(snapshot)].map(([key, row]) => viewFix(key, row, snapshot)),
    composition:
      composition && candidates.has(composition.base) ? { base: composition.base, steps: composition.steps } : null,
    score:
      score && candidates.has(score.image) ? { image: score.image, score: score.score, anchors: score.anchors } : null,
  };
}
