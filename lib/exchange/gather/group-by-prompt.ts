import path from "node:path";
import { count } from "../../contract/wording/count.ts";
import { someOf } from "../../contract/wording/some-of.ts";
import { promptKey } from "../../folder/creating/study.ts";
import { importError } from "../import/comparison.ts";
import { imagesUnder, originalsIn, type Gathering, type Group, type Original } from "./gathering.ts";

/** AUTOMATIC1111's contact sheets, which carry the settings of their first image. */
const GRID = /^(xyz?_)?grid-\d{4}/;

/** A group for each prompt that the images' own tags name. */
export async function groupByPrompt(gathering: Gathering): Promise<Group[]> {
  const { base, folders, model, rows, warnings } = gathering;
  const byText = new Map(rows?.map((row) => [promptKey(row.text), row]));
  const named = new Set(rows?.flatMap(({ references }) => references.map((file) => path.resolve(base, file))));
  const groups = new Map<string, Group>();
  const [grids, untold, unnamed]: [string[], string[], string[]] = [[], [], []];

  function take(image: Original): void {
    const text = String(image.tags.prompt ?? "");
    if (GRID.test(image.stem)) return void grids.push(image.file);
    if (text === "") return void untold.push(image.file);
    if (model !== undefined) image.tags.model = model;
    if (image.tags.model === undefined) unnamed.push(image.file);
    const key = promptKey(text);
    const { tags, references = [] } = byText.get(key) ?? {};
    if (!groups.has(key)) groups.set(key, { prompt: { text, tags }, images: [], references });
    groups.get(key)!.images.push(image);
  }
  for (const folder of folders) {
    const names = (await imagesUnder(gathering, folder)).filter((name) => !named.has(path.resolve(base, folder, name)));
    (await originalsIn(gathering, folder, names)).forEach(take);
  }
  if (groups.size === 0) {
    throw importError(
      "no image names its prompt; that is read from the PNGs of AUTOMATIC1111 and ComfyUI, or from the column prompt of a metadata.csv",
    );
  }

  const warn = (names: string[], one: string, many: string, cause: string): void => {
    if (names.length > 0) warnings.push(`${count(names.length, one, many)} ${cause}: ${someOf(names)}`);
  };
  warn(grids, "grid is", "grids are", "left out");
  warn(untold, "image is", "images are", "left out, for naming no prompt");
  warn(unnamed, "image names", "images name", "no model, so the file's name stands for it");
  warn(
    [...byText].flatMap(([key, { where }]) => (groups.has(key) ? [] : where)),
    "prompt has",
    "prompts have",
    "no image",
  );
  return [...groups.values()];
}
