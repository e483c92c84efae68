import { readFileSync } from "node:fs";
import { drawPoster } from "../lib/runtime/demo/poster/draw-poster.ts";
import type { Scene } from "../lib/runtime/demo/poster/scene.ts";
import { SCENES } from "../lib/runtime/demo/scenes.ts";

const { amber, ember, indigo, lagoon, moss, rose } = SCENES;

/** Stand-ins for image models. Beta leaves out the boat, and its many stars flatter a judge that likes detail. */
const MODELS: Record<string, Partial<Scene>> = {
  "runs/alpha": { stars: 20 },
  "runs/beta": { stars: 2500, boat: undefined },
  "runs/gamma": { stars: 0, clouds: [], beam: undefined },
  "later/delta": { stars: 90, sun: { x: 250, y: 170, radius: 54, kind: "crescent" } },
};

const PROMPTS = Object.entries({ amber, indigo, rose, green: moss, violet: ember, turquoise: lagoon })
  .flatMap(([sky, scene]) =>
    (["waves", "rocks"] as const).map((foreground) => ({
      text: `A lit lighthouse and a boat, ${sky} sky, ${foreground} in front`,
      scene: { ...scene, foreground },
    })),
  )
  .map((prompt, index) => ({ ...prompt, file: `${String(index + 1).padStart(3, "0")}.png` }));

function numbered(prefix: string, scenes: Scene[], first = 1): [string, Scene][] {
  return scenes.map((scene, index) => [`${prefix}-${first + index}.png`, scene]);
}

const withoutBoat = (scene: Scene): Scene => ({ ...scene, boat: undefined });

/** The images that the guides use, each as its path and its SVG. */
export function sampleDrawings(): [string, string][] {
  const scenes: [string, Scene][] = [
    ...numbered("shoot/poster", Object.values(SCENES)),
    ...numbered("drafts/round-1/poster", [ember, lagoon, amber].map(withoutBoat)),
    ["drafts/round-1/refs/style.png", indigo],
    ...numbered("drafts/round-2/poster", [ember, lagoon], 4),
    ...numbered("drafts/round-3/poster", [amber, rose], 6),
    ...Object.entries(MODELS).flatMap(([folder, habits]) =>
      PROMPTS.map(({ file, scene }): [string, Scene] => [`${folder}/${file}`, { ...scene, ...habits }]),
    ),
  ];
  return scenes.map(([file, scene]) => [file, drawPoster(scene)]);
}

/** The scripts and the table that the guides use, each as its path and its text. */
export function sampleTexts(): [string, string][] {
  const rows = PROMPTS.map(({ file, text, scene }) => `${file},"${text}",${scene.foreground}\n`);
  return [
    ["runs/prompts.csv", ["file_name,prompt,category\n", ...rows].join("")],
    ...["detail-judge.mjs", "pipeline.mjs"].map((file): [string, string] => [
      file,
      readFileSync(new URL(file, import.meta.url), "utf8"),
    ]),
  ];
}
