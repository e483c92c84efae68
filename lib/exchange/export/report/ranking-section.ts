import pMap from "p-map";
import { LIMITS } from "../../../contract/limits.ts";
import { itemsOf, objectsIn, textIn } from "../../../contract/verdict.ts";
import type { Candidate } from "../../../folder/snapshot/candidates.ts";
import type { Snapshot } from "../../../folder/snapshot/snapshot.ts";
import type { RankRow } from "../../../ranking/report.ts";
import type { Leaders } from "../../../standing/leaders.ts";
import { cutLabel, groupLabel, groupsOf } from "../../../standing/row-groups.ts";
import { html, type Content, type Markup } from "./html.ts";
import type { Pictures } from "./pictures.ts";

const FIT_TONES: Record<string, string> = { FITS: "good", "FITS WITH FIXES": "warn", "DOES NOT FIT": "bad" };

/** The fit and fixes of each image, by hash. */
function assessments({ verdict, locations }: Snapshot): Map<string | undefined, Content[]> {
  const hashes = new Map<unknown, string | undefined>(
    itemsOf(verdict).map(({ id, file, sha256 }) => [id, sha256 ?? locations.hashes.get(file)]),
  );
  const lines = new Map<string | undefined, Content[]>();
  const add = (id: unknown, line: Markup): unknown => lines.set(hashes.get(id), [lines.get(hashes.get(id)), line]);
  for (const { id, verdict: fit, hard_fails: fails } of objectsIn(verdict.fit)) {
    const tone = Object.hasOwn(FIT_TONES, textIn(fit)) && FIT_TONES[textIn(fit)];
    const causes = Array.isArray(fails) && fails.map((fail) => textIn(fail)).join("; ");
    add(id, html`<p><span class="badge ${tone}">${textIn(fit).toLowerCase()}</span> ${causes}</p>`);
  }
  for (const { id, channel, fix } of objectsIn(verdict.fixes)) {
    add(id, html`<p class="text"><b>Fix (${textIn(channel)}):</b> ${textIn(fix)}</p>`);
  }
  return lines;
}

export async function rankingSection(snapshot: Snapshot, leaders: Leaders, pictures: Pictures): Promise<Content> {
  const { ranking } = snapshot.report;
  if (ranking.length === 0) return null;
  const assessed = assessments(snapshot);
  const strongest = ranking.reduce((most, { strength }) => Math.max(most, strength), Number.MIN_VALUE);
  const places = new Map<RankRow, string>();
  for (const group of groupsOf(ranking, leaders.cut).filter(({ length }) => length > 1)) {
    for (const row of group) places.set(row, groupLabel(group[0]!.rank, group.at(-1)!.rank));
  }
  const card = async (row: RankRow, index: number): Promise<Markup> =>
    html`<li class="card">
      ${index < LIMITS.picturesPerReport && (await pictures.of(row, "card"))}
      <div class="caption">
        <h3><span class="rank">${row.rank}</span> <bdi>${row.file}</bdi></h3>
        <div class="bar"><span style="width:${((100 * row.strength) / strongest).toFixed(1)}%"></span></div>
        <p class="muted tally">
          <span>${row.wins} won, ${row.losses} lost, ${row.ties} tied</span> <b>${row.strength.toFixed(3)}</b>
        </p>
        ${places.has(row) && html`<p class="muted">${places.get(row)}</p>`} ${assessed.get(row.sha256)}
      </div>
    </li>`;
  const cards = await pMap(ranking, card, { concurrency: 1 });
  const line = leaders.cut && cutLabel(leaders.cut);
  const above = line ? leaders.cut!.rank : cards.length;
  const pictured = ranking.length > LIMITS.picturesPerReport && `The first ${LIMITS.picturesPerReport} have pictures.`;
  return html`<section>
    <h2>Ranking</h2>
    <p class="muted">
      The bars show strength: an image twice as strong as another should win two comparisons in three. ${pictured}
    </p>
    <ol class="cards">
      ${cards.slice(0, above)}
    </ol>
    ${
      line &&
      html`<p class="cut">${line}</p>
        <ol class="cards">
          ${cards.slice(above)}
        </ol>`
    }
  </section>`;
}

export async function uncomparedSection(images: readonly Candidate[], pictures: Pictures): Promise<Content> {
  if (images.length === 0) return null;
  const card = async (image: Candidate, index: number): Promise<Markup> =>
    html`<li class="card">
      ${index < LIMITS.picturesPerReport && (await pictures.of(image, "card"))}
      <div class="caption">
        <h3><bdi>${image.file}</bdi></h3>
        ${image.fit.verdict && html`<p class="muted">${image.fit.verdict.toLowerCase()}</p>`}
      </div>
    </li>`;
  return html`<section>
    <h2>Not yet compared <span class="muted">${images.length}</span></h2>
    <p class="muted">Nobody has compared these with another image, so the ranking says nothing about them.</p>
    <ul class="cards">
      ${await pMap(images, card, { concurrency: 1 })}
    </ul>
  </section>`;
}
