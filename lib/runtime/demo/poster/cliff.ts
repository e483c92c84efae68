import { type Placement, type Scene, WIDTH } from "./scene.ts";
import { gradient, mix, placed, type Point, polygon, type Random, repeat, shape, sliver } from "./svg.ts";

const BUTTRESSES = 8;
const LEDGES = 7;

export function drawCliff(scene: Scene, random: Random): string {
  const { cliff, palette } = scene;
  const { x, top, foot } = cliff;
  const span = WIDTH - x;
  return [
    repeat(12, (row) =>
      sliver(x + span / 2 + random(-50, 50), foot + 10 + row * 10, span * (1.4 - row * 0.06), 15, palette.shadow, 0.24),
    ),
    drawRock(scene, { x: x - 140, y: foot - 14, scale: 0.62 }),
    drawRock(scene, { x: x - 200, y: foot - 4, scale: 0.26 }),
    repeat(BUTTRESSES, (index) => drawButtress(scene, index, random)),
    gradient("turf", "across", [
      [0, mix(palette.grass, palette.sun, 0.22)],
      [0.45, palette.grass],
      [1, mix(palette.grass, palette.shadow, 0.6)],
    ]),
    shape(
      `M${x - 9} ${top + 12}Q${x + 10} ${top - 6} ${x + 90} ${top - 6}T${WIDTH} ${top - 22}V${top + 110}${turfEdge(scene, random)}z`,
      "url(#turf)",
    ),
    repeat(7, (index) =>
      drawPine(scene, { x: WIDTH + 6 - index * 21, y: top + random(-6, 22), scale: random(0.85, 1.15) - index * 0.07 }),
    ),
  ].join("");
}

/** A rib of rock that reaches from the turf to the surf. Each stands before the last, and further from the light. */
function drawButtress({ cliff, palette }: Scene, index: number, random: Random): string {
  const share = index / BUTTRESSES;
  const foot = cliff.foot + index * 8;
  let x = cliff.x + share * (WIDTH + 40 - cliff.x);
  const edge = Array.from({ length: LEDGES + 1 }, (_, ledge): Point => {
    if (ledge > 0) x -= ledge % 2 === 0 ? random(14, 36) : random(-10, 6);
    const drop = ledge === 0 || ledge === LEDGES ? ledge : ledge + (ledge % 2 === 0 ? -0.3 : 0.3) + random(-0.15, 0.15);
    return [x, cliff.top + 10 + (drop / LEDGES) * (foot - cliff.top - 10)];
  });
  const crease = edge.map(([left, y]): Point => [left + random(22, 62), y]).reverse();
  const lit = mix(palette.rock, palette.sea[1], share ** 1.4 * 0.8);
  return [
    gradient(`rock${index}`, "down", [
      [0, lit],
      [1, mix(lit, palette.sea[1], 0.45)],
    ]),
    polygon([...edge, [WIDTH, foot], [WIDTH, cliff.top + 10]], mix(palette.rock, palette.sea[1], 0.74 + share * 0.26)),
    polygon([...edge, ...crease], `url(#rock${index})`),
    repeat(2, (row) =>
      sliver(
        x + random(10, 60),
        foot + row * 7,
        random(120, 190),
        7 - row * 3,
        mix("#ffffff", palette.sky[2], 0.4),
        0.8 - share * 0.5,
      ),
    ),
  ].join("");
}

/** The turf's scalloped lower edge, from the right of the picture back to the brink. */
function turfEdge({ cliff }: Scene, random: Random): string {
  return repeat(BUTTRESSES, (index) => {
    const share = 1 - (index + 1) / BUTTRESSES;
    const [x, y] = [cliff.x + share * (WIDTH - cliff.x), cliff.top + 16 + share * 70];
    return `Q${x + 30} ${y + random(12, 34)} ${x} ${y}`;
  });
}

export function drawRock({ palette }: Scene, placement: Placement): string {
  return placed(
    placement,
    shape("M-62 0l14-52l14-10l8-66l22-24l24 12l12 62l16 14L66 0z", mix(palette.rock, palette.shadow, 0.82)),
    shape("M-62 0l14-52l14-10l8-66l22-24l-2 70l-16 26L-26 0z", mix(palette.rock, palette.shadow, 0.3)),
    sliver(0, 1, 210, 10, mix("#ffffff", palette.sky[2], 0.4), 0.8),
  );
}

function drawPine({ palette }: Scene, placement: Placement): string {
  return placed(
    placement,
    shape("M0-112l13 34h-6l15 32h-8l17 36H3V2h-6v-12h-28l17-36h-8l15-32h-6z", mix(palette.grass, palette.shadow, 0.82)),
    shape("M0-112l-13 34h6l-15 32h8l-17 36h20z", mix(palette.grass, palette.shadow, 0.45)),
  );
}
