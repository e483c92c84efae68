import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { checkout } from "../testing/installed.ts";

const readme = path.join(checkout, "README.md");
const files = readdirSync(path.join(checkout, "docs"), { recursive: true, encoding: "utf8" })
  .filter((file) => path.extname(file))
  .map((file) => path.join(checkout, "docs", file));

const within = (node) => [node, ...(node.children ?? []).flatMap(within)];
const pages = [readme, ...files.filter((file) => file.endsWith(".md"))];
const nodes = new Map(pages.map((page) => [page, within(fromMarkdown(readFileSync(page, "utf8")))]));
const nodesOf = (page: string) => nodes.get(page) ?? [];
const textOf = (node) => node.value ?? node.children.map(textOf).join("");

/** As GitHub names them. */
const anchorsOf = (page: string) =>
  nodesOf(page)
    .filter(({ type }) => type === "heading")
    .map((heading) =>
      textOf(heading)
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );

const links = pages.flatMap((page) =>
  nodesOf(page)
    .filter(({ url }) => url && !/^https?:/.test(url))
    .map(({ url }) => {
      const [file, anchor] = url.split("#");
      return { page, url, anchor, target: file ? path.resolve(path.dirname(page), file) : page };
    }),
);

test("every link in the manual leads to a file and a heading that are there", () => {
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken.map(({ page, url }) => `${path.relative(checkout, page)}: ${url}`)).toEqual([]);
});

test("the README leads to every page, and every picture is shown", () => {
  const isReached = (file: string) =>
    links.some(({ page, target }) => target === file && (page === readme || !file.endsWith(".md")));
  expect(files.filter((file) => !isReached(file))).toEqual([]);
});
