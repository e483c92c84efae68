import { toHtml } from "hast-util-to-html";
import { fromMarkdown } from "mdast-util-from-markdown";
import { toHast, type Handlers } from "mdast-util-to-hast";
import pMap from "p-map";
import { isReadAsMarkdown } from "../../../contract/brief-links.ts";
import { LIMITS } from "../../../contract/limits.ts";
import type { Reference } from "../../../folder/search/references.ts";
import { lastSendBack, viewRequest } from "../../../folder/snapshot/round.ts";
import type { Snapshot } from "../../../folder/snapshot/snapshot.ts";
import { html, Markup, type Content } from "./html.ts";
import type { Pictures } from "./pictures.ts";

const words = (value: string | null | undefined): { type: "text"; value: string } => ({
  type: "text",
  value: value ?? "",
});

/** Raw HTML stays text, and nothing points elsewhere. The images that a brief names are among the references. */
const AS_TEXT: Handlers = {
  html: (_state, node) => words(node.value),
  image: (_state, node) => words(node.alt),
  imageReference: (_state, node) => words(node.alt),
  link: (state, node) => state.all(node),
  linkReference: (state, node) => state.all(node),
  heading: (state, node) => ({
    type: "element",
    tagName: "p",
    properties: { className: ["headline"] },
    children: state.all(node),
  }),
};

export function briefMarkup(brief: string): Markup {
  if (!isReadAsMarkdown(brief)) return html`<p class="brief text">${brief}</p>`;
  return html`<div class="brief">${new Markup(toHtml(toHast(fromMarkdown(brief), { handlers: AS_TEXT })))}</div>`;
}

export function requestSection({ journal, locations }: Snapshot): Content {
  const sentBack = lastSendBack(journal);
  const request = sentBack && viewRequest(sentBack, locations);
  if (!request) return null;
  return html`<section>
    <h2>What should change after round ${sentBack.round}</h2>
    <p class="text">${request.text}</p>
    ${request.regions.map(({ file, region }) => html`<p class="muted">On <bdi>${file}</bdi>: ${region}</p>`)}
  </section>`;
}

export async function referencesSection({ locations }: Snapshot, pictures: Pictures): Promise<Content> {
  if (locations.references.length === 0) return null;
  const card = async (reference: Reference): Promise<Markup> =>
    html`<li class="card">
      ${await pictures.of(reference, "card")}
      <div class="caption">
        <h3><bdi>${reference.label}</bdi></h3>
      </div>
    </li>`;
  return html`<section>
    <h2>References</h2>
    <ul class="cards">
      ${await pMap(locations.references.slice(0, LIMITS.referencesShown), card, { concurrency: 1 })}
    </ul>
  </section>`;
}
