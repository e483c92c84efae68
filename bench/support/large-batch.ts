import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { crc32, deflateSync } from "node:zlib";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";
import { sha256 } from "../../lib/contract/digest.ts";
import { formatLine, newMatchRow, newPairRow } from "../../lib/contract/new-rows.ts";
import type { ImageRef, MatchRow, PairRow } from "../../lib/contract/rows.ts";
import { formatVerdict } from "../../lib/contract/verdict-text.ts";
import { newItems, newVerdict } from "../../lib/contract/verdict.ts";
import { MATCHES, PAIRS, VERDICT, WORK_FOLDER } from "../../lib/folder/disk/work-files.ts";

const AT = "2026-12-01T09:00:00";
const SIDE = 8;
/** Qualities are spread evenly over this many logits, at which two looks disagree on about a quarter of pairs. */
const QUALITY_RANGE = 6.4;

export interface LargeBatchOptions {
  images: number;
  pairs: number;
  seed?: number;
  /** By default, a tiny PNG. It must give other bytes for each name. */
  picture?: { extension: string; bytesFor(name: string): Buffer };
  created?: string;
}

interface LargeBatch {
  root: string;
  workDir: string;
  images: ImageRef[];
  pairs: PairRow[];
}

function pngChunk(type: string, data: Buffer): Buffer {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/** Grey noise that follows from a name. Written directly, since sharp would take minutes over 100,000 of them. */
function tinyPng(name: string): Buffer {
  const pixels = Buffer.from(sha256(name));
  const rows = Array.from({ length: SIDE }, (_, row) => [0, ...pixels.subarray(row * SIDE, (row + 1) * SIDE)]);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    pngChunk("IHDR", Buffer.from([0, 0, 0, SIDE, 0, 0, 0, SIDE, 8, 0, 0, 0, 0])),
    pngChunk("IDAT", deflateSync(Buffer.from(rows.flat()))),
    pngChunk("IEND", Buffer.alloc(0)),
  ]);
}

/** A chain through all the images, so that they form one group, and then pairs at random. */
function choosePairs(size: number, count: number, random: () => number): [number, number][] {
  if (count > (size * (size - 1)) / 2) throw new RangeError(`${size} images have fewer than ${count} pairs`);
  const chosen = new Map<number, [number, number]>();
  for (let tried = 0; chosen.size < count; tried++) {
    const [a, b] = tried < size - 1 ? [tried, tried + 1] : [Math.floor(random() * size), Math.floor(random() * size)];
    if (a !== b) chosen.set(Math.min(a, b) * size + Math.max(a, b), [a, b]);
  }
  return [...chosen.values()];
}

/** A folder of distinct images, each pair judged in both orders by a noisy script. One seed gives the same bytes. */
export function writeLargeBatch(root: string, options: LargeBatchOptions): LargeBatch {
  const { seed = 1, picture = { extension: "png", bytesFor: tinyPng }, created = AT } = options;
  const generator = mersenne(seed);
  const random = (): number => uniformFloat64(generator);
  const workDir = path.join(root, WORK_FOLDER);
  mkdirSync(workDir, { recursive: true });

  const images = Array.from({ length: options.images }, (_, number) => {
    const file = `image-${String(number).padStart(5, "0")}.${picture.extension}`;
    const bytes = picture.bytesFor(`${seed} ${number}`);
    writeFileSync(path.join(root, file), bytes);
    return { file, sha256: sha256(bytes) };
  });
  const qualities = images.map(() => random() * QUALITY_RANGE);
  const looks: MatchRow[] = [];
  const pairs = choosePairs(images.length, options.pairs, random).map(([a, b]) => {
    const pair = newPairRow(images[a]!, images[b]!, undefined, AT);
    const chanceOfA = 1 / (1 + Math.exp(qualities[b]! - qualities[a]!));
    for (const order of ["1", "2"] as const) {
      const winner = random() < chanceOfA ? "a" : "b";
      looks.push(newMatchRow(pair, order, winner, { confidence: "medium", criteria: ["read"], at: AT }));
    }
    return pair;
  });

  const verdict = { ...newVerdict("pairwise", "Grey noise", created), status: "final", items: newItems([], images) };
  writeFileSync(path.join(workDir, PAIRS), pairs.map(formatLine).join(""));
  writeFileSync(path.join(workDir, MATCHES), looks.map(formatLine).join(""));
  writeFileSync(path.join(workDir, VERDICT), formatVerdict(verdict));
  return { root, workDir, images, pairs };
}
