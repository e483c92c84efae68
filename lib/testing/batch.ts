import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { sha256 } from "../contract/digest.ts";
import { formatLine, newMatchRow, newPairRow, winnerOfPick } from "../contract/new-rows.ts";
import { formatVerdict } from "../contract/verdict-text.ts";
import { newItems, newVerdict } from "../contract/verdict.ts";
import { rank } from "../ranking/report.ts";
import { bmp } from "./bmp.ts";
import { readJsonLines } from "./cli.ts";

/** Image number n is n + 1 pixels wide, so that a test can tell what a blind task shows. */
export const numberedImage = (number) => bmp(number + 1, 1, Buffer.alloc(4 * (number + 1), 128));
export const numberOf = (image) => image.width - 1;

/** The picks in orders 1 and 2: `a` and `b` win twice, `split` follows the position, `half` has one look. */
const PICKS = { a: ["1", "2"], b: ["2", "1"], split: ["1", "1"], tie: ["tie", "tie"], half: ["1"], unjudged: [] };

/** A judged folder on disk. Each game is `[a, b, how]`, with images by number and `how` a key of PICKS. */
export function writeBatch(root, games, { verdict = {}, work = "artwright", size = 0 } = {}) {
  const workDir = path.join(root, work);
  mkdirSync(workDir, { recursive: true });
  const count = games.reduce((most, [a, b]) => Math.max(most, a + 1, b + 1), size);
  const images = Array.from({ length: count }, (_, number) => {
    const bytes = numberedImage(number);
    writeFileSync(path.join(root, `${number}.bmp`), bytes);
    return { file: `${number}.bmp`, sha256: sha256(bytes) };
  });
  const pairs = games.map(([a, b]) => newPairRow(images[a], images[b]));
  const lookAt = (pair, order, pick) =>
    newMatchRow(pair, order, winnerOfPick(pair, order, pick), { judge: verdict?.judge?.model ?? "scripted" });
  const looks = games.flatMap(([, , how], game) =>
    PICKS[how].map((pick, index) => lookAt(pairs[game], `${index + 1}`, pick)),
  );
  const file = (name) => path.join(workDir, name);
  writeFileSync(file("pairs.jsonl"), pairs.map(formatLine).join(""));
  writeFileSync(file("matches.jsonl"), looks.map(formatLine).join(""));
  if (verdict) {
    const judged = {
      ...newVerdict("pairwise", "a test brief"),
      status: "final",
      items: newItems([], images),
      ...verdict,
    };
    writeFileSync(file("verdict.json"), formatVerdict(judged));
  }
  const rows = (name) => readJsonLines(file(name));
  return {
    root,
    workDir,
    images,
    pairs,
    file,
    rows,
    verdict: () => JSON.parse(readFileSync(file("verdict.json"), "utf8")),
    /** One more look, as a judge appends it. */
    look: (game, order, pick) => appendFileSync(file("matches.jsonl"), formatLine(lookAt(pairs[game], order, pick))),
    /** Writes image number n into the folder. With `isListed`, the judge makes it an item too. */
    addImage(number, { isListed = false, file: name = `${number}.bmp` } = {}) {
      const image = { file: name, sha256: sha256(numberedImage(number)) };
      mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
      writeFileSync(path.join(root, name), numberedImage(number));
      if (isListed) this.editVerdict(({ items }) => ({ items: [...items, ...newItems(items, [image])] }));
      return image;
    },
    /** Saves verdict.json with the keys that `change` gives, as a judge does. */
    editVerdict(change) {
      writeFileSync(file("verdict.json"), formatVerdict({ ...this.verdict(), ...change(this.verdict()) }));
    },
    /** One more pair with its looks, as a judge appends them. */
    addGame(a, b, how) {
      const pair = newPairRow(a, b);
      appendFileSync(file("pairs.jsonl"), formatLine(pair));
      appendFileSync(
        file("matches.jsonl"),
        PICKS[how].map((pick, index) => formatLine(lookAt(pair, `${index + 1}`, pick))).join(""),
      );
    },
    /** The ranking that a tool gives which takes every row for a look. */
    plainRanking: () =>
      rank(
        rows("pairs.jsonl"),
        rows("matches.jsonl").map((row) => ({ ...row, review: undefined })),
      ).ranking,
  };
}

/** Every file under a folder with its hash, to show what was and was not written. */
export function filesUnder(root) {
  const files = readdirSync(root, { recursive: true }).filter((file) => statSync(path.join(root, file)).isFile());
  return Object.fromEntries(files.map((file) => [file, sha256(readFileSync(path.join(root, file)))]));
}
