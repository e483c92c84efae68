import path from "node:path";
import { count } from "../../contract/wording/count.ts";
import { someOf } from "../../contract/wording/some-of.ts";
import { foldedName } from "../../folder/disk/file-names.ts";
import { isReferenceFolder } from "../../folder/search/references.ts";
import { importError } from "../import/comparison.ts";
import { imagesUnder, type Gathering } from "./gathering.ts";

interface ImageFolder {
  folder: string;
  /** The paths of its images within it. */
  names: string[];
}

interface ModelFolders {
  models: (ImageFolder & { model: string })[];
  /** Those called `refs` or `references`. */
  references: ImageFolder[];
}

/** What stands for an image's prompt: its path without the extension. */
export function idOf(name: string): string {
  return name.replace(/\.[^./]+$/, "").normalize();
}

/** A folder that mostly holds folders stands for them, unless its paths are those that the study knows. */
function openOut(gathering: Gathering, { folder, names }: ImageFolder, known: ReadonlySet<string>): ImageFolder[] {
  const loose = names.filter((name) => !name.includes("/"));
  const isKnown = names.filter((name) => known.has(foldedName(idOf(name)))).length * 2 > names.length;
  if (loose.length * 2 >= names.length || (isKnown && !(gathering.isUpload && folder === ".")))
    return [{ folder, names }];
  const inner = new Map<string, string[]>();
  for (const [top = "", ...rest] of names.map((name) => name.split("/"))) {
    if (rest.length > 0 && !inner.get(top)?.push(rest.join("/"))) inner.set(top, [rest.join("/")]);
  }
  if (loose.length > 0) {
    const files = someOf(loose.map((name) => path.join(folder, name)));
    gathering.warnings.push(
      `${count(loose.length, "image is", "images are")} left out, being in no model's folder: ${files}`,
    );
  }
  const folders = [...inner].map(([top, names]) => ({ folder: path.join(folder, top), names }));
  return folders.length === 1 ? openOut(gathering, folders[0]!, known) : folders;
}

/** Each folder's own name, or where they share it, as `a/samples` and `b/samples` do, the nearest that differs. */
function modelNames(paths: readonly string[]): string[] {
  const segments = paths.map((folder) => folder.normalize().split(path.sep));
  for (let up = 1; segments.every((parts) => parts.length > up); up++) {
    const names = segments.map((parts) => parts.at(-up)!);
    if (new Set(names).size === names.length) return names;
  }
  throw importError("the models' folders cannot be told apart by name; add them one at a time, each with --model");
}

/** Finds the folder of each model. Source images that the table names are no model's. */
export async function modelFolders(gathering: Gathering): Promise<ModelFolders> {
  const { base, folders, model, rows, study } = gathering;
  const named = new Set(rows?.flatMap(({ references }) => references.map((file) => path.resolve(base, file))));
  const known = new Set(study.batches.map(({ id }) => foldedName(id)));
  let found = await Promise.all(
    folders.map(async (folder) => {
      const names = await imagesUnder(gathering, folder);
      return { folder, names: names.filter((name) => !named.has(path.resolve(base, folder, name))) };
    }),
  );
  if (found.length === 1 && model === undefined) found = openOut(gathering, found[0]!, known);

  const holdsSources = ({ folder, names }: ImageFolder): boolean =>
    [...named].filter((file) => file.startsWith(path.resolve(base, folder) + path.sep)).length > names.length;
  const references = found.filter(({ folder }) => isReferenceFolder(path.basename(folder)));
  const others = found.filter((folder) => !references.includes(folder) && !holdsSources(folder));
  for (const { folder, names } of others) if (names.length === 0) gathering.warnings.push(`${folder} has no images`);
  const filled = others.filter(({ names }) => names.length > 0);
  if (filled.length === 0) throw importError("no model's images were found");
  if (model !== undefined && filled.length > 1) throw importError("a model's name can be given for one folder only");
  if (model === undefined && gathering.isUpload && filled[0]!.folder === ".") {
    throw importError("these images came without a folder, which would name their model");
  }
  const names = model === undefined ? modelNames(filled.map(({ folder }) => path.resolve(base, folder))) : [model];
  return { models: filled.map((folder, at) => ({ ...folder, model: names[at]! })), references };
}
