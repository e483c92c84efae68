import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import pMap from "p-map";
import { pairId, sha256 } from "../../contract/digest.ts";
import { formatLine, newPairRow } from "../../contract/new-rows.ts";
import type { ImageRef, MatchRow, PairRow } from "../../contract/rows.ts";
import { formatVerdict } from "../../contract/verdict-text.ts";
import { itemId, newItems, newVerdict, type JsonObject } from "../../contract/verdict.ts";
import { onceReleased } from "../../folder/disk/replace-file.ts";
import { COMPOSITES, MATCHES, PAIRS, VERDICT, WORK_FOLDER } from "../../folder/disk/work-files.ts";
import { withRanking } from "../../folder/snapshot/current-verdict.ts";
import { drawComposite } from "../../images/composite.ts";
import { rasterise } from "../../images/rasterise.ts";
import { rank, type RankReport } from "../../ranking/report.ts";
import { drawPoster } from "./poster/draw-poster.ts";
import { BRIEF, SCENES, type SceneName } from "./scenes.ts";
import { JUDGE, NOTES, scriptedFit, scriptedLooks } from "./script.ts";

interface Poster extends ImageRef {
  scene: SceneName;
}

const SCENE_NAMES = Object.keys(SCENES) as SceneName[];
const CONCURRENCY = { concurrency: 4 };

/** Writes the demo batch at `dir`, whole or not at all. A batch that is there already is left as it is. */
export async function writeDemo(dir: string): Promise<void> {
  const isThere = (): boolean => existsSync(path.join(dir, WORK_FOLDER));
  if (isThere()) return;
  await mkdir(path.dirname(dir), { recursive: true });
  const staging = await mkdtemp(path.join(path.dirname(dir), ".demo-"));
  try {
    await writeBatch(staging);
    await onceReleased(dir, () => rename(staging, dir));
  } catch (error) {
    await rm(staging, { recursive: true, force: true });
    // Another server may have finished the same demo first.
    if (!isThere()) throw error;
  }
}

async function writeBatch(dir: string): Promise<void> {
  await mkdir(path.join(dir, WORK_FOLDER, COMPOSITES), { recursive: true });
  const posters = await pMap(SCENE_NAMES, (scene, index) => writePoster(dir, scene, index), CONCURRENCY);
  const roundRobin = posters.flatMap((a, index) => posters.slice(index + 1).map((b) => ({ a, b })));
  const looks: MatchRow[] = roundRobin.flatMap(({ a, b }) => scriptedLooks(newPairRow(a, b), a.scene, b.scene));
  const report = rank(
    roundRobin.map(({ a, b }) => newPairRow(a, b)),
    looks,
  );

  // Composites take most of the time, so only the pairs that people will be asked about get them.
  const abstained = new Set(report.abstained.map(({ pair }) => pair));
  const pairs = await pMap(
    roundRobin,
    async ({ a, b }) =>
      newPairRow(a, b, abstained.has(pairId(a.sha256, b.sha256)) ? await writeComposites(dir, a, b) : undefined),
    CONCURRENCY,
  );

  await writeFile(path.join(dir, WORK_FOLDER, PAIRS), pairs.map(formatLine).join(""));
  await writeFile(path.join(dir, WORK_FOLDER, MATCHES), looks.map(formatLine).join(""));
  await writeFile(path.join(dir, WORK_FOLDER, VERDICT), formatVerdict(verdictOf(posters, report)));
}

async function writePoster(dir: string, scene: SceneName, index: number): Promise<Poster> {
  const file = `lighthouse-${index + 1}-${scene}.png`;
  const png = await rasterise(drawPoster(SCENES[scene]));
  await writeFile(path.join(dir, file), png);
  return { scene, file, sha256: sha256(png) };
}

async function writeComposites(dir: string, a: Poster, b: Poster): Promise<PairRow["images"]> {
  const write = async (order: number, first: Poster, second: Poster): Promise<string> => {
    const file = `${WORK_FOLDER}/${COMPOSITES}/${pairId(a.sha256, b.sha256)}-order${order}.png`;
    await writeFile(path.join(dir, file), await drawComposite(path.join(dir, first.file), path.join(dir, second.file)));
    return file;
  };
  return { "1": await write(1, a, b), "2": await write(2, b, a) };
}

function verdictOf(posters: Poster[], report: RankReport): JsonObject {
  const blank = newVerdict("pairwise", BRIEF);
  const judged = {
    ...blank,
    judge: { ...blank.judge, model: JUDGE },
    status: "final",
    items: newItems([], posters),
    ...scriptedFit((scene) => itemId(SCENE_NAMES.indexOf(scene))),
    notes: NOTES,
    updated: blank.created,
  };
  return withRanking(judged, report);
}
