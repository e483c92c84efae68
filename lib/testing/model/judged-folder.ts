import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { sha256 } from "../../contract/digest.ts";
import { formatLine, newMatchRow, newPairRow, pairId, resolveLooks } from "../../index.ts";
import { numberedImage, writeBatch } from "../batch.ts";
import { questionOf } from "./model.ts";

export const IMAGES = "012345";
const HASHES = [...IMAGES].map((image) => sha256(numberedImage(Number(image))));

export const hashOf = (image: string) => HASHES[image];
export const imageOf = (hash: string) => String(HASHES.indexOf(hash));
export const fileOf = (image: string) => `${image}.bmp`;
export const pairRowOf = ([a, b]: string) =>
  newPairRow({ file: fileOf(a), sha256: hashOf(a) }, { file: fileOf(b), sha256: hashOf(b) });

const rowsIn = (text: string) => text.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
const idOf = ([a, b]: string) => pairId(hashOf(a), hashOf(b));
const sideOf = (row, winner: string) => (winner === "tie" ? null : row.a.sha256 === hashOf(winner) ? "a" : "b");

/** A batch on disk, read with no help from the product, and the judge's own copy of its three files. */
export class JudgedFolder {
  readonly #judges: Record<string, string> = {};
  #lastRead;

  constructor(
    public root: string,
    games,
    size: number,
  ) {
    writeBatch(root, games, { size });
    for (const name of ["pairs.jsonl", "matches.jsonl", "verdict.json"]) this.#judges[name] = this.text(name);
  }

  file(name: string) {
    return path.join(this.root, "artwright", name);
  }

  text(name: string) {
    return existsSync(this.file(name)) ? readFileSync(this.file(name), "utf8") : "";
  }

  rows(name: string) {
    return rowsIn(this.text(name));
  }

  /** For each pair with a row: its ruling, and by the judge's looks a winner, "abstained" or "waiting". */
  read() {
    const texts = [this.text("pairs.jsonl"), this.text("matches.jsonl")];
    if (this.#lastRead?.text === texts.join()) return this.#lastRead.pairs;
    const [rows, matches] = texts.map(rowsIn);
    const pairs = new Map<string, { ruling?: string; judged: string }>();
    this.#lastRead = { text: texts.join(), pairs };
    for (const row of rows) {
      const own = matches.filter(({ pair }) => pair === row.pair);
      const last = own.findLast(({ review }) => review && review.action !== "restate");
      const looks = resolveLooks(own.filter(({ review }) => !review));
      const winnerIn = ({ winner }) => (winner ? imageOf(row[winner].sha256) : "tie");
      pairs.set(questionOf([row.a.sha256, row.b.sha256].map(imageOf)), {
        ruling: last?.review.action === "rule" ? winnerIn(last) : undefined,
        judged: looks.status === "decided" ? winnerIn(looks) : looks.status === "tie" ? "abstained" : "waiting",
      });
    }
    return pairs;
  }

  hasLooks(pair: string) {
    return this.rows("matches.jsonl").some((row) => row.pair === idOf(pair) && !row.review);
  }

  acceptedCycles() {
    const entries = this.rows("review.jsonl").filter(({ type }) => type.startsWith("cycle-"));
    const last = new Map(entries.map(({ images, type }) => [questionOf(images.map(imageOf)), type]));
    return [...last.keys()].filter((cycle) => last.get(cycle) === "cycle-accepted").sort();
  }

  addImage(image: string) {
    writeFileSync(path.join(this.root, fileOf(image)), numberedImage(Number(image)));
  }

  /** The judge looks at a pair in its own copy, and in the batch too unless it works `elsewhere`. */
  look(pair: string, order: "1" | "2", winner: string, { elsewhere = false } = {}) {
    const rowIn = (text: string) => rowsIn(text).find((row) => row.pair === idOf(pair));
    const linesFor = (pairs: string) => {
      const row = rowIn(pairs) ?? pairRowOf(pair);
      const look = newMatchRow(row, order, sideOf(row, winner), { judge: "scripted" });
      return Object.entries({ "pairs.jsonl": rowIn(pairs) ? "" : formatLine(row), "matches.jsonl": formatLine(look) });
    };
    for (const [name, line] of linesFor(this.#judges["pairs.jsonl"])) this.#judges[name] += line;
    if (!elsewhere)
      for (const [name, line] of linesFor(this.text("pairs.jsonl"))) appendFileSync(this.file(name), line);
  }

  /** `rsync` renames a new file over the old one, and `cp` writes into the old one. */
  overwrite(how: "rsync" | "cp") {
    for (const [name, text] of Object.entries(this.#judges)) {
      writeFileSync(this.file(how === "cp" ? name : `.${name}.copy`), text);
      if (how === "rsync") renameSync(this.file(`.${name}.copy`), this.file(name));
    }
  }

  move() {
    renameSync(this.root, `${this.root}-moved`);
    this.root += "-moved";
  }
}
