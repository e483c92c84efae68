import type { Actor } from "../../accounts/actor.ts";
import { TiebreakError } from "../../contract/error.ts";
import type { NewJournalEntry, UnsignedEntry } from "../../contract/journal/journal-entries.ts";
import type { AssessmentEntry, SignoffEntry } from "../../contract/journal/signoff-entries.ts";
import type { ImageRef } from "../../contract/rows.ts";
import { isObject, objectsIn, textIn } from "../../contract/verdict.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { presentImages } from "../../folder/batch/newcomers.ts";
import { assessmentsOf, UNASSESSED } from "../../folder/projection/assessment.ts";
import { project, type Projection } from "../../folder/projection/project.ts";
import { assertJudgementWritable, completeJudgement } from "../../folder/records/judgement-file.ts";
import type { Writer } from "../../folder/records/writer.ts";
import { restateMatches } from "../../folder/results/restate-matches.ts";
import { writeVerdict } from "../../folder/results/save-verdict.ts";
import type { Candidate } from "../../folder/snapshot/candidates.ts";
import { viewSignoff, type SignoffView } from "../../folder/snapshot/signoff-view.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import { recordSubject } from "../../folder/snapshot/subject-record.ts";
import type { Restatement } from "../../ranking/restate.ts";
import type { Settlement } from "../../standing/settlement.ts";
import { shortlistOf } from "../../standing/shortlist.ts";
import type { Context } from "../context.ts";
import { countOpen } from "../dealing/questions.ts";
import { applyDirty } from "../rulings/write-rulings.ts";
import type { ServedBatch } from "../served-batch.ts";
import { blocker, type Blocker, type Case } from "./gate.ts";

const LEADERS_RECORDED = 20;

export interface SignedOff {
  signoff: SignoffView;
  restated: number;
  notes: string[];
}

/** What was decided, by a lead or by the rule for automatic acceptance. */
export interface Closing extends Pick<
  SignoffEntry,
  "by" | "result" | "automatic" | "reason" | "request" | "bothBadConfirmed" | "repairsUsed"
> {
  chosen: readonly Candidate[];
  settlement: Settlement;
  /** The sign-off's own edits. The subject that it records is the one that results. */
  edits?: UnsignedEntry[];
}

export function signoffRefusal(reasons: Blocker[]): TiebreakError {
  const message = reasons.map((reason) => reason.message).join("; ");
  return new TiebreakError("conflict", "signoff-refused", message, { reasons });
}

export function subjectChanged(where: Case): Blocker {
  return blocker(where, "subject-changed", "the batch has changed since you looked; look again");
}

/** Runs a job under the lock, on files that are all read and hashed afresh. */
export async function withFreshCase<Result>(
  context: Context,
  actor: Actor,
  batch: ServedBatch,
  job: (where: Case, writer: Writer) => Promise<Result>,
): Promise<Result> {
  await batch.catchUp({ afresh: true });
  await batch.images.hashAfresh();
  return batch.commit(actor, async (writer) => {
    await applyDirty(context, batch, writer);
    return job({ batch, snapshot: await batch.snapshot() }, writer);
  });
}

type RecordedFixes = NonNullable<AssessmentEntry["fixes"]>;

/** By the hash of their image. */
function fixesIn({ verdict, letters }: Projection): Map<string | undefined, RecordedFixes> {
  const fixes = new Map<string | undefined, RecordedFixes>();
  for (const { id, channel, fix, prompt } of objectsIn(verdict.fixes)) {
    const row = {
      channel: textIn(channel),
      fix: textIn(fix),
      prompt: textIn(isObject(prompt) && prompt.text) || undefined,
    };
    fixes.set(letters.imageOf(id), [...(fixes.get(letters.imageOf(id)) ?? []), row]);
  }
  return fixes;
}

function assessmentEntries(snapshot: Snapshot, { by, result }: Pick<Closing, "by" | "result">): NewJournalEntry[] {
  const projection = project(snapshot.stored, snapshot, true);
  const assessments = assessmentsOf(projection);
  const allFixes = result === "sent back" ? fixesIn(projection) : undefined;
  const findings = [...snapshot.journal.evidence.findings.values()];
  return [...snapshot.candidates.values()].flatMap(({ sha256, file, letter }) => {
    const { verdict, hardFails, checks } = assessments.get(sha256) ?? UNASSESSED;
    const keys = findings.filter(({ image }) => image === sha256).map(({ key }) => key);
    const fixes = allFixes?.get(sha256);
    if (!assessments.has(sha256) && keys.length === 0 && !fixes) return [];
    const answers = checks.map(({ check, pass, fault, region }) => ({
      check,
      pass,
      fault,
      region: (pass === false && region) || undefined,
    }));
    const image = { file, sha256 };
    return {
      type: "assessment",
      by,
      image,
      letter: letter ?? "",
      verdict,
      hardFails,
      checks: answers,
      findings: keys,
      fixes,
    };
  });
}

/** Those that the lead was looking at, to be shown beside the next round's winner. */
function leadersOf(snapshot: Snapshot, { chosen, settlement }: Closing): ImageRef[] {
  const { sure, tied } = shortlistOf(snapshot, settlement.goal);
  const leaders = chosen.length > 0 ? chosen : [...sure, ...tied];
  return leaders.slice(0, LEADERS_RECORDED).map(({ file, sha256 }) => ({ file, sha256 }));
}

function notesOn({ unstatable }: Restatement, { locations }: Snapshot, batch: Batch): string[] {
  const waiting = unstatable.map(({ a, b }) => {
    const pair = `${locations.fileOf(a)} and ${locations.fileOf(b)}`;
    return `A withdrawn ruling left ${pair} waiting, but the judge's own tool will count a game between them.`;
  });
  const isRanked = [...batch.journal.retired].some((image) => batch.ledger.images.has(image));
  return [...waiting, ...(isRanked ? ["The judge's own tool will still rank the retired images."] : [])];
}

/** Restates, records the sign-off in review.jsonl and JUDGEMENT.md, and makes verdict.json final, in that order. */
export async function closeBatch(where: Case, writer: Writer, closing: Closing): Promise<SignedOff> {
  const { batch } = where;
  const { chosen, settlement, edits = [], ...decided } = closing;
  // A record that cannot be written must refuse the sign-off, and not fail after it.
  assertJudgementWritable(batch.workDir);
  const restatement = await restateMatches(batch);
  if ((await batch.snapshot()).subject !== where.snapshot.subject) throw signoffRefusal([subjectChanged(where)]);
  await writer.appendJournal(edits.map((edit) => ({ ...edit, by: decided.by })));

  const snapshot = edits.length > 0 ? await batch.snapshot() : where.snapshot;
  const assessments = assessmentEntries(snapshot, decided);
  const subject = recordSubject(snapshot);
  const { openPairs: pairs, openCycles: cycles } = countOpen(batch);
  await writer.appendJournal([
    ...assessments,
    {
      type: "signoff",
      ...decided,
      round: batch.journal.toSign.round,
      chosen: chosen.map(({ file, sha256 }) => ({ file, sha256 })),
      goal: settlement.goal,
      met: settlement.met,
      open: { pairs, cycles },
      assessments: assessments.length,
      ...subject,
      ...(await presentImages(batch, snapshot, subject.tallies !== undefined)),
      leaders: decided.result === "sent back" ? leadersOf(snapshot, closing) : undefined,
    },
  ]);
  await completeJudgement(batch);
  const signed = await batch.snapshot();
  await writeVerdict(batch);
  return {
    signoff: viewSignoff(signed)!,
    restated: restatement.rows.length / 2,
    notes: notesOn(restatement, signed, batch),
  };
}
