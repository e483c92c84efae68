import type { Nodes } from "mdast";
import { fileNamedBy, isReadAsMarkdown } from "../../contract/brief-links.ts";
import { isImageName } from "../../contract/image-name.ts";

export interface NamedImage {
  file: string;
  label: string;
}

function wordsIn(node: Nodes): string {
  return "children" in node ? node.children.map(wordsIn).join("") : "value" in node ? node.value : "";
}

/** The images in the batch's folder that a brief shows or links to. */
export async function imagesNamedIn(brief: string): Promise<NamedImage[]> {
  // Most briefs have no link, and the parser takes longer to load than a command takes to run.
  if (!/\][(:]/.test(brief) || !isReadAsMarkdown(brief)) return [];
  const { fromMarkdown } = await import("mdast-util-from-markdown");
  const named: NamedImage[] = [];
  const pending: Nodes[] = [fromMarkdown(brief)];
  for (let node; (node = pending.pop());) {
    const file = "url" in node ? fileNamedBy(node.url) : null;
    if (file && isImageName(file)) named.push({ file, label: ("alt" in node && node.alt) || wordsIn(node) });
    if ("children" in node) pending.push(...node.children.toReversed());
  }
  return named;
}
