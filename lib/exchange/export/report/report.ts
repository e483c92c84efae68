import path from "node:path";
import pMap from "p-map";
import type { ImageRef } from "../../../contract/rows.ts";
import { localTime } from "../../../contract/time.ts";
import { isObject, textIn } from "../../../contract/verdict.ts";
import { asSentence } from "../../../contract/wording/as-sentence.ts";
import type { Batch } from "../../../folder/batch/batch.ts";
import type { Snapshot } from "../../../folder/snapshot/snapshot.ts";
import type { BatchPlan } from "../../../standing/batch-plan.ts";
import { leadersIn, uncomparedCandidates, type Leaders } from "../../../standing/leaders.ts";
import type { Stage } from "../../../standing/stage.ts";
import { standingOf } from "../../../standing/standing.ts";
import { named } from "../decisions.ts";
import { briefMarkup, referencesSection, requestSection } from "./brief-section.ts";
import { html, type Content, type Markup } from "./html.ts";
import { reportPage } from "./page.ts";
import { decisionsSection, openSection, readableTime } from "./pair-sections.ts";
import { Pictures } from "./pictures.ts";
import { rankingSection, uncomparedSection } from "./ranking-section.ts";
import { sourcesSection } from "./study-report.ts";

const FEATURED = 4;
const WARNINGS_LISTED = 20;

const TONES: Partial<Record<Stage, string>> = { accepted: "good", rejected: "bad", broken: "bad" };

function standingLines(snapshot: Snapshot, plan: BatchPlan): Markup {
  const { stage, headline, blockers } = standingOf(snapshot, plan);
  const { signoff } = snapshot;
  const signed =
    signoff && html`by <bdi>${signoff.by}</bdi>, ${readableTime(signoff.at)}${signoff.reason && `: ${signoff.reason}`}`;
  const badge = !signoff ? "Not signed off" : signoff.stale ? "Changed since it was signed off" : signoff.result;
  // The images that were never compared have a section of their own.
  const listed = blockers.filter(({ code }) => code !== "not-compared").slice(0, WARNINGS_LISTED);
  return html`<p class="headline" data-stage="${stage}">${headline}</p>
    ${listed.map(({ message }) => html`<p class="muted text">${asSentence(message)}</p>`)}
    <p><span class="badge ${TONES[stage] ?? "warn"}">${badge}</span> ${signed}</p>`;
}

/** What the lead chose, else what leads. */
function outcome(snapshot: Snapshot, leaders: Leaders): { title: string; images: ImageRef[] } {
  const { signoff } = snapshot;
  if (signoff?.result === "accepted" && !signoff.stale && signoff.chosen.length > 0) {
    return { title: "Chosen", images: signoff.chosen.map((image) => named(snapshot, image)) };
  }
  return { title: leaders.sentence, images: leaders.images };
}

async function outcomeSection(snapshot: Snapshot, leaders: Leaders, pictures: Pictures): Promise<Content> {
  const { title, images } = outcome(snapshot, leaders);
  if (images.length === 0) return null;
  const figure = async (image: ImageRef): Promise<Markup> =>
    html`<figure class="card">
      ${await pictures.of(image, "large")}
      <figcaption><bdi>${image.file}</bdi></figcaption>
    </figure>`;
  return html`<section>
    <h2>${title}</h2>
    <div class="featured">${await pMap(images.slice(0, FEATURED), figure, { concurrency: 1 })}</div>
  </section>`;
}

function figures({ report, ranked, stored, candidates }: Snapshot): Markup {
  const entries: [string, string | number][] = [
    ["Images", candidates.size],
    ["Pairs compared", report.games],
    ["Decided by people", ranked.played.filter(({ ruling }) => ruling).length],
    ["Undecided", report.abstained.length],
    ["Judge", textIn(isObject(stored.judge) && stored.judge.model, "not named")],
  ];
  return html`<dl>
    ${entries.map(
      ([term, value]) =>
        html`<div>
          <dt>${term}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;
}

function remarks({ stored, problems, warnings, report }: Snapshot): Content {
  const cycles = `Cycles, in which three images beat each other in a ring: ${report.cycle_count}.`;
  const lines = [
    textIn(stored.notes),
    report.caveat,
    report.cycle_count > 0 && cycles,
    ...problems,
    ...warnings,
  ].filter(Boolean);
  if (lines.length === 0) return null;
  const more = lines.length > WARNINGS_LISTED && html`<p class="muted">And ${lines.length - WARNINGS_LISTED} more.</p>`;
  return html`<section>
    <h2>Notes</h2>
    ${lines.slice(0, WARNINGS_LISTED).map((line) => html`<p class="text">${line}</p>`)} ${more}
  </section>`;
}

export async function report(batch: Batch, snapshot: Snapshot, plan: BatchPlan): Promise<string> {
  const pictures = new Pictures(snapshot.locations);
  const name = path.basename(path.dirname(snapshot.revision.workDir));
  const leaders = leadersIn(snapshot, plan);
  // Begun together, so that all read the batch before another vote can change it.
  const sections = await Promise.all([
    outcomeSection(snapshot, leaders, pictures),
    requestSection(snapshot),
    referencesSection(snapshot, pictures),
    uncomparedSection(uncomparedCandidates(snapshot, plan), pictures),
    rankingSection(snapshot, leaders, pictures),
    sourcesSection(batch),
    decisionsSection(snapshot, pictures),
    openSection(snapshot, pictures),
  ]);
  return reportPage(name, {
    header: html`${briefMarkup(textIn(snapshot.stored.brief))} ${standingLines(snapshot, plan)} ${figures(snapshot)}`,
    main: html`${sections} ${remarks(snapshot)}`,
    footer: html`<p>Exported ${readableTime(localTime())}. The pictures are reduced copies.</p>
      <p>This state of the batch has the subject <code>${snapshot.subject}</code>.</p>`,
  });
}
