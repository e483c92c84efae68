import { HEIGHT, type Placement, type Scene, WIDTH } from "./scene.ts";
import { gradient, line, mix, placed, type Random, repeat, shape, sliver } from "./svg.ts";

export function drawSea({ palette, horizon, sun }: Scene, random: Random): string {
  const [far, near] = palette.sea;
  const depth = HEIGHT - horizon;
  const ripples = repeat(170, (index) => {
    const nearness = random(0.08, 1) ** 1.7;
    const colour = index % 2 === 0 ? palette.sky[2] : palette.shadow;
    const length = random(50, 130) * (0.6 + 2 * nearness);
    return sliver(random(0, WIDTH), horizon + nearness * depth, length, 1.5 + 7 * nearness, colour, 0.24);
  });
  const glitter = repeat(52, (index) => {
    const nearness = (index / 52) ** 1.7;
    const x = sun.x + random(-1, 1) * sun.radius * (0.2 + nearness);
    const length = sun.radius * random(0.7, 2.3);
    const colour = mix(palette.sun, palette.sky[3], nearness);
    return sliver(x, horizon + 3 + nearness * depth * 0.85, length, 2.5 + 6 * nearness, colour, 0.95 - 0.6 * nearness);
  });
  return [
    gradient("sea", "down", [
      [0, mix(far, palette.sky[3], 0.4)],
      [0.22, far],
      [1, near],
    ]),
    shape(`M0 ${horizon}H${WIDTH}V${HEIGHT}H0z`, "url(#sea)"),
    ripples,
    glitter,
  ].join("");
}

export function drawBoat({ palette }: Scene, placement: Placement): string {
  const canvas = mix("#ffffff", palette.sun, 0.6);
  return placed(
    placement,
    repeat(6, (row) => sliver(row % 2 ? 7 : -5, 16 + row * 7, 120 - row * 17, 5, palette.shadow, 0.5 - row * 0.06)),
    shape("M4-128Q44-72 54-14H4z", canvas),
    shape("M4-128Q20-70 16-14H4z", palette.shadow, 0.16),
    shape("M-3-112Q-42-66-54-12Q-26-20-3-14z", palette.accent),
    line("M1-138V0", palette.shadow, 2.5),
    shape("M2-139l20 5l-20 5z", palette.accent),
    shape("M-62-9Q0-1 58-6L48 12H-42Q-54 4-62-9", palette.shadow),
    line("M-54-3Q0 3 53-1", canvas, 1.5),
    sliver(26, 13, 190, 3.5, canvas, 0.75),
  );
}
