import { describeBox } from "../box.ts";
import { roleFor } from "../faults.ts";
import type { Goal } from "../goal.ts";
import type { EvidenceOf } from "./evidence-entries.ts";
import type { Journal, RecordedSignoff } from "./journal.ts";
import type { AssessmentEntry, ReopenEntry } from "./signoff-entries.ts";

// The text of JUDGEMENT.md. It follows from review.jsonl alone, so a section that a crash left out can be made again.

type Recorded = Journal["history"][number];

/** Keeps people's words on one line, and from being read as Markdown or HTML. */
function plain(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/[\\`*[\]~|$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|#(?=\s*$)/gu, "\\$&")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .trim();
}

function named({ letter, image }: AssessmentEntry): string {
  return plain(`${letter} (${image.file})`);
}

function describeGoal(goal: Goal): string {
  return goal.kind === "top" ? `the top ${goal.k}` : goal.kind === "winner" ? "the winner" : "everything";
}

function checkLine({ check, pass, fault, region }: AssessmentEntry["checks"][number]): string {
  const answer = pass === null ? "UNKNOWN" : pass ? "PASS" : "FAIL";
  const faultClass = fault?.class ?? (pass === false ? "not classed" : "");
  const where = region ? ` — Region: ${plain(region)}` : "";
  return `- ${answer}${faultClass && ` (${faultClass})`}: ${plain(check)}${fault ? ` — ${plain(fault.why)}` : ""}${where}`;
}

function assessmentBlocks(assessment: AssessmentEntry): string[] {
  const { verdict, hardFails, checks } = assessment;
  if (verdict === null && checks.length === 0) return [];
  const lines = [...checks.map(checkLine), ...hardFails.map((fail) => `- Hard fail: ${plain(fail)}`)];
  return [`### Image ${named(assessment)}: ${plain(verdict ?? "no verdict")}`, lines.join("\n")];
}

function findingHandoff(finding: EvidenceOf<"finding">, image: string): string {
  const { severity, evidence, repair, verify } = finding;
  const what = `${plain(evidence)} — Repair: ${plain(repair)} — Verify: ${plain(verify)}`;
  return `HANDOFF to the ${roleFor(finding.class)}: ${severity} ${finding.class} on ${image}: ${what}`;
}

function handoffs(assessment: AssessmentEntry, { findings }: RecordedSignoff): string[] {
  const image = named(assessment);
  return [
    ...assessment.findings.flatMap((key) => (findings.has(key) ? findingHandoff(findings.get(key)!, image) : [])),
    ...assessment.checks.flatMap(({ check, fault }) =>
      fault
        ? `HANDOFF to the ${roleFor(fault.class)}: ${fault.class} on ${image}: ${plain(check)} — ${plain(fault.why)}`
        : [],
    ),
    ...(assessment.fixes ?? []).map(
      ({ channel, fix, prompt }) =>
        `HANDOFF to the image maker: ${plain(channel)} fix on ${image}: ${plain(fix)}${prompt ? ` — Prompt: ${plain(prompt)}` : ""}`,
    ),
  ];
}

function requestHandoff({ request }: RecordedSignoff): string[] {
  if (!request) return [];
  const regions = request.regions.map(({ file, box }) => `Region: ${plain(file)}, ${describeBox(box)}`);
  return [`HANDOFF to the image maker: ${[plain(request.text), ...regions].filter(Boolean).join(" — ")}`];
}

function facts(...lines: (string | false | undefined)[]): string {
  return lines.flatMap((line) => (line ? `- ${line}` : [])).join("\n");
}

function signoffBlocks(signoff: RecordedSignoff): string[] {
  const { round, result, by, at, automatic, parts, subject, chosen, reason, goal, met, open, repairsUsed } = signoff;
  return [
    `## Round ${round}: ${result}`,
    facts(
      `By: ${plain(by)}${automatic ? " (automatic)" : ""}`,
      `At: ${plain(at)}`,
      `Brief: ${plain(parts.brief ?? "")}`,
      `Subject: ${plain(subject)}`,
      `Result: ${result}${repairsUsed === undefined ? "" : `, since no repair is left (${repairsUsed} used)`}`,
      ...chosen.map(({ file, sha256 }) => `Chosen: ${plain(`${file} (${sha256})`)}`),
      reason && `Reason: ${plain(reason)}`,
      signoff.bothBadConfirmed && "Confirmed, although it was voted “both bad”",
      `Goal: ${describeGoal(goal)}, ${met ?? "not settled"}`,
      open.pairs + open.cycles > 0 && `Left open: ${open.pairs} of the pairs, ${open.cycles} of the cycles`,
    ),
    ...signoff.assessed.flatMap(assessmentBlocks),
    ...requestHandoff(signoff),
    ...signoff.assessed.flatMap((assessment) => handoffs(assessment, signoff)),
  ];
}

function reopenBlocks({ round, by, at, brief, subject, reason, automatic }: ReopenEntry): string[] {
  const pins = [`Brief: ${plain(brief)}`, `Subject: ${plain(subject)}`];
  return [
    `## Round ${round}: reopened`,
    facts(
      `By: ${plain(by)}${automatic ? " (automatic)" : ""}`,
      `At: ${plain(at)}`,
      ...pins,
      reason && `Reason: ${plain(reason)}`,
    ),
  ];
}

/** Ends a section. Nobody's text can imitate it, since `<` is escaped. */
export function endMark({ id }: Recorded): string {
  return `<!-- review.jsonl ${encodeURIComponent(id)} -->`;
}

export function judgementSection(entry: Recorded): string {
  const blocks = entry.type === "signoff" ? signoffBlocks(entry) : reopenBlocks(entry);
  return `\n${[...blocks.filter(Boolean), endMark(entry)].join("\n\n")}\n`;
}
