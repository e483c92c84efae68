import type { Scene } from "./scene.ts";
import { disc, gradient, line, mix, placed, polygon, repeat, shape } from "./svg.ts";

const TOWER_HEIGHT = 190;
const LAMP_Y = -216;
const LAMPLIGHT = "#fff3c4";

export function drawLighthouse(scene: Scene): string {
  const { tower, cliff } = scene;
  // The flaw of a generated image: the top does not meet the rest.
  const slip = { x: tower.broken ? 15 : 0, y: 0, scale: 1 };
  const joint = TOWER_HEIGHT * 0.6;
  return placed(
    { x: tower.x, y: cliff.top + 8, scale: tower.scale },
    drawBeam(scene),
    drawCottage(scene),
    drawShaft(scene, 0, tower.broken ? joint : TOWER_HEIGHT),
    placed(slip, tower.broken ? drawShaft(scene, joint, TOWER_HEIGHT) : "", drawLantern(scene)),
    shape("M-8 0v-20a6 6 0 0 1 12 0V0zM-5-72v-10a3.5 3.5 0 0 1 7 0v10z", scene.palette.shadow),
    shape("M-39 3v-6h78v6z", mix(scene.palette.rock, scene.palette.shadow, 0.6)),
  );
}

function whitewash({ palette }: Scene): string {
  return mix("#ffffff", palette.sky[3], 0.28);
}

/** The part of the tapering tower between two heights. */
function drawShaft(scene: Scene, from: number, to: number): string {
  const { palette, tower } = scene;
  const radius = (height: number): number => 34 - (14 * height) / TOWER_HEIGHT;
  const section = (low: number, high: number, left: number, fill: string, opacity = 1): string =>
    polygon(
      [
        [left * radius(low), -low],
        [left * radius(high), -high],
        [radius(high), -high],
        [radius(low), -low],
      ],
      fill,
      opacity,
    );
  const bandHeight = TOWER_HEIGHT / (2 * tower.bands + 1);
  return [
    section(from, to, -1, whitewash(scene)),
    repeat(tower.bands, (band) => {
      const low = Math.max(from, (2 * band + 1) * bandHeight);
      const high = Math.min(to, (2 * band + 2) * bandHeight);
      return low < high ? section(low, high, -1, palette.accent) : "";
    }),
    section(from, to, 0.1, palette.shadow, 0.24),
    section(from, to, 0.55, palette.shadow, 0.22),
  ].join("");
}

function drawLantern({ palette, beam }: Scene): string {
  const isLit = beam !== undefined;
  return [
    shape("M-20-186l-10-10v-4h60v4l-10 10z", palette.shadow),
    shape("M-15-200v-32h30v32z", isLit ? LAMPLIGHT : palette.sky[0]),
    line(
      `M-15-200v-32M15-200v-32M-5-200v-32M5-200v-32M-28-211h56${repeat(7, (post) => `M${-28 + post * 9.33}-211v11`)}`,
      palette.shadow,
      1.3,
    ),
    shape("M-20-231q3-18 20-22q17 4 20 22z", palette.accent),
    shape("M2-231l-2-22q17 4 20 22z", palette.shadow, 0.35),
    line("M0-253v-14", palette.shadow, 1.8),
    disc(0, -256, 3, palette.shadow),
    gradient("lamp", "outward", [
      [0, "#ffffff"],
      [0.14, LAMPLIGHT, 0.7],
      [0.4, LAMPLIGHT, 0.18],
      [1, LAMPLIGHT, 0],
    ]),
    isLit ? disc(0, LAMP_Y, 78, "url(#lamp)") : "",
  ].join("");
}

function drawBeam({ beam }: Scene): string {
  if (beam === undefined) return "";
  const cone = (spread: number, opacity: number): string =>
    shape(`M0-5L-820 ${-spread}V${spread}L0 5z`, "url(#beam)", opacity);
  return [
    gradient("beam", "across", [
      [0, LAMPLIGHT, 0],
      [0.6, LAMPLIGHT, 0.36],
      [1, LAMPLIGHT, 0.95],
    ]),
    `<g transform="translate(0 ${LAMP_Y}) rotate(${beam})">${cone(105, 0.45)}${cone(52, 0.6)}`,
    `<g transform="scale(-0.35 0.45)">${cone(90, 0.55)}</g></g>`,
  ].join("");
}

function drawCottage(scene: Scene): string {
  const { palette, beam } = scene;
  return [
    shape("M20 0v-36h92V0z", mix(whitewash(scene), palette.shadow, 0.2)),
    shape("M92 0v-36l16-22l16 22V0z", mix(whitewash(scene), palette.shadow, 0.52)),
    shape("M78-58v-14h9v14z", palette.shadow),
    shape("M20-34v-26h89l-17 26z", mix(palette.accent, palette.shadow, 0.25)),
    line("M108-59l18 24", palette.shadow, 2.5),
    shape("M46-12v-14h11v14zM70-12v-14h11v14zM104-16v-14h9v14z", beam === undefined ? palette.shadow : "#ffd66b"),
  ].join("");
}
