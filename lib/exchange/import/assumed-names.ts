import { count } from "../../contract/wording/count.ts";
import { someOf } from "../../contract/wording/some-of.ts";
import { quoted, refuseFaults } from "./comparison.ts";
import type { ImageNames } from "./image-names.ts";

/**
 * Names that were matched by their endings are weighed together, since the rest of the file shows whether a folder that
 * was dropped mattered. It refuses those that cannot all be right, and gives warnings for the doubtful ones.
 */
export function checkAssumptions(used: ReadonlyMap<string, string>, names: ImageNames): string[] {
  const matches = [...used].flatMap(([name, where]) => {
    const { files, dropped, isRenamed } = names.find(name);
    return files.length === 1 ? { name, where, file: files[0]!, dropped, isRenamed } : [];
  });
  const tops = new Set(matches.flatMap(({ dropped }) => dropped ?? []));
  // A name that has a subfolder of the batch right shows that what stands before it is the batch's folder.
  const proven = new Set(matches.flatMap(({ dropped, file }) => (file.includes("/") && dropped) || []));
  const first = new Map<string, (typeof matches)[number]>();
  const faults: string[] = [];
  const doubtful: string[] = [];
  for (const match of matches) {
    const { name, where, file, dropped } = match;
    if (!dropped) continue;
    const other = first.get(file) ?? first.set(file, match).get(file)!;
    const [namesake] = names.namesakesOf(file);
    const isInSubfolder = [...dropped.slice(0, -1).matchAll(/\//g)].some(({ index }) =>
      tops.has(dropped.slice(0, index + 1)),
    );
    if (other.dropped !== dropped) {
      faults.push(`${where}: ${quoted(other.name)} and ${quoted(name)} would both be taken for ${quoted(file)}`);
    } else if (namesake && isInSubfolder) {
      faults.push(`${where}: ${quoted(name)} is in another folder than ${quoted(file)} and ${quoted(namesake)}`);
    } else if (namesake && !proven.has(dropped)) {
      doubtful.push(`${quoted(name)} as ${quoted(file)}`);
    }
  }
  refuseFaults(faults, {
    remedy: "root",
    text: "add the images that are missing, or say with --root which folders of these paths stand for the images' folder",
  });
  const renamed = matches.flatMap(({ name, file, isRenamed }) =>
    isRenamed ? `${quoted(name)} as ${quoted(file)}` : [],
  );
  const warning = (pairs: string[], how: string): string[] =>
    pairs.length > 0 ? [`${count(pairs.length, "name")} read ${how}: ${someOf(pairs)}`] : [];
  return [
    ...warning(doubtful, "without the folders at the start, though several images are called so"),
    ...warning(renamed, "without what an upload changed"),
  ];
}
