import { count } from "../../../contract/wording/count.ts";
import { percent } from "../../../contract/wording/percent.ts";
import { rankText, scaleOf, textsOf, votersIn } from "../../../leaderboard/chart.ts";
import type { Figure } from "../../../leaderboard/figures.ts";
import { meetingsIn } from "../../../leaderboard/head-to-head.ts";
import type { Leaderboard } from "../../../leaderboard/leaderboard.ts";
import type { LeaderboardRow } from "../../../leaderboard/standings.ts";
import { basisSentence, biasSentences, METHOD, narrowerSentence, remarksOn } from "../../../leaderboard/wording.ts";
import { html, type Content, type Markup } from "./html.ts";

/** A wider table would not fit a page. */
const MOST_HEAD_TO_HEAD = 12;

function lane(label: string, figure: Figure | null): Markup {
  if (!figure) return html`<p class="lane muted">${label}: no figure</p>`;
  const { at, from, to } = scaleOf([], "share").place(figure);
  const text = (measure: "share" | "rating"): Markup => {
    const [value, interval] = textsOf(figure, measure);
    return html`<span><b>${value}</b> <span class="muted">${interval}</span></span>`;
  };
  return html`<p class="lane">
    <span class="muted">${label}</span>
    <span class="track">
      <span class="reach" style="left: ${from.toFixed(1)}%; width: ${(to - from).toFixed(1)}%"></span>
      <span class="dot" style="left: ${at.toFixed(1)}%"></span>
    </span>
    ${text("share")} ${text("rating")}
  </p>`;
}

function source(row: LeaderboardRow, rows: readonly LeaderboardRow[]): Markup {
  return html`<li>
    <div>
      <h3><span class="rank">${rankText(row)}</span><bdi>${row.source}</bdi></h3>
      <p class="muted details">${remarksOn(row).join(" · ")}</p>
    </div>
    <div>${votersIn(rows).map(({ key, label }) => lane(label, row[key]))}</div>
  </li>`;
}

function headToHead({ rows, headToHead: entries, by }: Leaderboard): Content {
  if (entries.length === 0) return null;
  const [sources, meetingOf] = [rows.slice(0, MOST_HEAD_TO_HEAD).map((row) => row.source), meetingsIn(entries)];
  const cell = (own: string, rival: string): Markup => {
    const { people, judge } = meetingOf(own, rival) ?? {};
    return html`<td>
      ${people && html`<b>${percent(people.share)}</b> of ${people.comparisons}<br />`}
      ${judge && html`<span class="muted">judge ${percent(judge.share)}</span>`}
    </td>`;
  };
  return html`<section>
    <h2>Head to head</h2>
    <p class="muted">
      The row’s share against the column${rows.length > sources.length && `, for the first ${sources.length}`}.
    </p>
    <div class="card scrolls" tabindex="0" role="group" aria-label="Head to head">
      <table>
        <tr>
          <th scope="col">${by}</th>
          ${sources.map((rival) => html`<th scope="col"><bdi>${rival}</bdi></th>`)}
        </tr>
        ${sources.map(
          (own) =>
            html`<tr>
              <th scope="row"><bdi>${own}</bdi></th>
              ${sources.map((rival) => cell(own, rival))}
            </tr>`,
        )}
      </table>
    </div>
  </section>`;
}

export function leaderboardSections(board: Leaderboard): Markup {
  const { rows, narrower, prompts } = board;
  return html`<section>
      <h2>Leaderboard</h2>
      <p class="headline">${board.headline}</p>
      ${biasSentences(rows).map((sentence) => html`<p>${sentence}</p>`)}
      <p class="muted">
        ${count(rows.length, "source")} on ${count(prompts, "prompt")}, each with its share, drawn from 0 to 100%, and
        its rating. ${basisSentence(board)} ${narrower && narrowerSentence(narrower)}
      </p>
      <ol class="card sources">
        ${rows.map((row) => source(row, rows))}
      </ol>
      <p class="muted details">${METHOD}</p>
    </section>
    ${headToHead(board)}`;
}
