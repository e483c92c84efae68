import pMap from "p-map";
import { LIMITS } from "../../../contract/limits.ts";
import type { ImageRef } from "../../../contract/rows.ts";
import type { Snapshot } from "../../../folder/snapshot/snapshot.ts";
import { ORDERS_DISAGREE } from "../../../ranking/outcome.ts";
import { named, standingDecisions, type StandingDecision } from "../decisions.ts";
import { html, type Content, type Markup } from "./html.ts";
import type { Pictures } from "./pictures.ts";

const REASONS = new Map([
  ["tie", "Called a tie"],
  [ORDERS_DISAGREE, "The judge’s answer changed with the order"],
]);

interface PairLine {
  first: ImageRef;
  relation: string;
  second: ImageRef;
  details: Content;
}

export function readableTime(time: string): string {
  return time.replace(/^(\d{4}-\d\d-\d\d)T(\d\d:\d\d).*/, "$1 $2");
}

async function pairSection(title: string, lead: string, lines: PairLine[], pictures: Pictures): Promise<Content> {
  if (lines.length === 0) return null;
  const side = async (image: ImageRef): Promise<Markup> =>
    html`<span class="side">${await pictures.of(image, "small")}<bdi>${image.file}</bdi></span>`;
  const line = async ({ first, relation, second, details }: PairLine): Promise<Markup> =>
    html`<li>
      ${await side(first)}<span class="relation">${relation}</span>${await side(second)}
      <div class="details">${details}</div>
    </li>`;
  const listed = lines.slice(0, LIMITS.picturesPerReport);
  return html`<section>
    <h2>${title} <span class="muted">${lines.length}</span></h2>
    <p class="muted">${lead} ${listed.length < lines.length && `The first ${listed.length} are listed.`}</p>
    <ul class="card pairs">
      ${await pMap(listed, line, { concurrency: 1 })}
    </ul>
  </section>`;
}

function judgeSaid({ judge, winner }: StandingDecision): string {
  if (judge === "abstained") return "The judge could not decide";
  if (judge === "waiting") return "The judge had not decided";
  return judge === winner ? "The judge agreed" : "The judge was overruled";
}

export function decisionsSection(snapshot: Snapshot, pictures: Pictures): Promise<Content> {
  const lines = standingDecisions(snapshot).map((decision): PairLine => {
    const { left, right, winner, by, ruling } = decision;
    return {
      first: winner === "right" ? right : left,
      relation: winner === "tie" ? "ties with" : winner === "both_bad" ? "as bad as" : "beats",
      second: winner === "right" ? left : right,
      details: html`<p><bdi>${by}</bdi> <span class="muted">${readableTime(ruling.at ?? "")}</span></p>
        <p class="muted">${judgeSaid(decision)}</p>
        ${ruling.review.note && html`<p class="text">“${ruling.review.note}”</p>`}`,
    };
  });
  return pairSection("Decided by people", "These rulings stand above the judge’s.", lines, pictures);
}

export function openSection(snapshot: Snapshot, pictures: Pictures): Promise<Content> {
  const lines = snapshot.ranked.abstained.map(({ a, b, reason }): PairLine => ({
    first: named(snapshot, a),
    relation: "or",
    second: named(snapshot, b),
    details: html`<p class="muted">${REASONS.get(reason) ?? reason}</p>`,
  }));
  return pairSection("Undecided pairs", "Nobody has picked between these. Each counts half a win.", lines, pictures);
}
