import { SERVER, SINGLE_USER, type Actor } from "../accounts/actor.ts";
import type { JournalEntry } from "../contract/journal/journal-entries.ts";
import type { RulingEntry } from "../contract/journal/summary-entries.ts";
import { shownFirst } from "../contract/new-rows.ts";
import type { Vote } from "../contract/vote.ts";
import type { Database } from "../db/database.ts";
import type { Change, NamedBatch } from "./changes.ts";
import { eventsOfEntries } from "./entry-events.ts";
import { imagesOfRuling } from "./lost-rulings.ts";
import type { ReviewEvent } from "./review-event.ts";

// Reads back the acts that a crash left in a folder and kept from the database.

/** `rows` are those of one ruling: one for a pair, and three for the order of a cycle. */
function eventOfRuling(batch: NamedBatch, rows: RulingEntry[]): ReviewEvent {
  const { row, pair } = rows[0]!;
  const { confidence, criteria, review } = row;
  const remarks = { confidence, criteria, note: review.note };
  const sides = imagesOfRuling(batch, rows[0]!);
  const images = shownFirst(pair ?? {}, row.order) === "a" ? sides : sides.toReversed();
  if (review.action === "withdraw") return { type: "answers.withdrawn", images };
  if (rows.length === 1) {
    const tie = review.both_bad ? "neither" : "tie";
    const pick: Vote["pick"] = !row.winner ? tie : row.winner_sha256 === images[0] ? "left" : "right";
    return { type: "ruling.made", images, vote: { pick, ...remarks } };
  }
  const wins = (image: string): number => rows.filter((entry) => entry.row.winner_sha256 === image).length;
  const best = [...new Set(rows.flatMap((entry) => imagesOfRuling(batch, entry)))].sort((x, y) => wins(y) - wins(x));
  return { type: "ruling.made", images: best, vote: { order: [0, 1, 2], ...remarks } };
}

function isLeads(line: JournalEntry): line is RulingEntry {
  return line.type === "ruling" && line.row.review.lead === true && !line.row.review.retracts;
}

/** A sign-off names its lead by name alone. */
async function leadNamed(db: Database, name: string): Promise<Actor> {
  const user = await db.user.findFirst({ where: { name }, orderBy: { createdAt: "desc" } });
  return { id: user?.id ?? [SERVER, SINGLE_USER].find((actor) => actor.name === name)?.id ?? "", name, role: "lead" };
}

/** The act that a line of `lines` stands for, if it is a sign-off, a reopening or the first line of a lead's ruling. */
export async function changeOfLine(
  db: Database,
  batch: NamedBatch,
  line: JournalEntry,
  lines: readonly JournalEntry[],
): Promise<Change | null> {
  const change = (actor: Actor, event: ReviewEvent, answered = line.at): Change => {
    return { actor, batchId: batch.id, events: [event], at: new Date(Date.parse(answered) || Date.now()) };
  };
  if (line.type === "signoff" || line.type === "reopen") {
    const { entries } = batch.journal;
    const from = entries.indexOf(line);
    const end = entries.findIndex(({ type }, at) => at > from && type !== "image-joined");
    const [event] = eventsOfEntries(end < 0 ? entries : entries.slice(0, end), from);
    return event ? change(await leadNamed(db, line.by), event) : null;
  }
  if (line.type === "cycle-accepted" && line.account) {
    const { account, by, images, confidence, criteria, note, answered } = line;
    const vote = { accept: true as const, confidence, criteria, note };
    return change({ id: account, name: by, role: "lead" }, { type: "ruling.made", images, vote }, answered);
  }
  if (!isLeads(line) || !line.row.review.accounts) return null;
  const { accounts, answered, question } = line.row.review;
  const rows = lines
    .filter(isLeads)
    .filter(({ row: { review } }) => review.answered === answered && review.question === question);
  if (rows[0] !== line) return null;
  const actor: Actor = { id: accounts[0] ?? "", name: line.by.replace(/^human:/, ""), role: "lead" };
  return change(actor, eventOfRuling(batch, rows), answered);
}
