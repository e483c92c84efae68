import { type Placement, type Scene, WIDTH } from "./scene.ts";
import { disc, gradient, line, mix, placed, type Point, polygon, type Random, repeat, shape, sliver } from "./svg.ts";

export function drawSky(scene: Scene, random: Random): string {
  const { palette, horizon } = scene;
  const [zenith, high, low, glow] = palette.sky;
  return [
    gradient("sky", "down", [
      [0, zenith],
      [0.42, high],
      [0.76, low],
      [1, glow],
    ]),
    shape(`M0 0H${WIDTH}V${horizon + 1}H0z`, "url(#sky)"),
    repeat(scene.stars, () => {
      const height = random(0, 1) ** 1.5;
      return disc(random(0, WIDTH), height * horizon * 0.62, random(0.6, 1.9), "#ffffff", 0.9 - 0.75 * height);
    }),
    drawSun(scene),
    repeat(7, () => sliver(random(0, WIDTH), horizon - random(50, 210), random(220, 520), random(5, 13), glow, 0.5)),
    ...scene.clouds.map((cloud, index) => drawCloud(scene, cloud, `cloud${index}`, random)),
    drawHeadland(scene, WIDTH * 0.42, 120, mix(low, high, 0.5), random),
    drawHeadland(scene, WIDTH * 0.5, 70, mix(high, palette.shadow, 0.2), random),
    repeat(5, (index) => drawGull(scene, index, random)),
  ].join("");
}

function drawSun({ sun, palette }: Scene): string {
  const { x, y, radius, kind } = sun;
  const halo =
    gradient("halo", "outward", [
      [0, palette.sun, 0.6],
      [0.35, palette.sky[3], 0.25],
      [1, palette.sky[3], 0],
    ]) + disc(x, y, radius * 3.8, "url(#halo)", kind === "crescent" ? 0.45 : 1);
  if (kind === "crescent") {
    return halo + placed({ x, y, scale: radius }, shape("M.35-.94A1 1 0 1 0 .8.6A.86.86 0 0 1 .35-.94", palette.sun));
  }
  const rings = repeat(kind === "ringed" ? 5 : 0, (ring) =>
    disc(x, y, radius * (1.35 + 0.5 * ring), palette.sun, 0.085),
  );
  return halo + rings + disc(x, y, radius, palette.sun);
}

/** A bank of round billows on a flat base, lit from below. */
function drawCloud({ palette }: Scene, placement: Placement, id: string, random: Random): string {
  const [, high, low, glow] = palette.sky;
  const rises = [12, 22, 30, 8, -26, -22, -14, -10];
  const billows = rises.map((rise) => {
    const span = random(34, 52) + Math.abs(rise) * 0.6;
    return `a${span * 0.62} ${span * 0.55} 0 0 1 ${span} ${-rise}`;
  });
  return placed(
    placement,
    gradient(id, "down", [
      [0, mix(high, low, 0.55)],
      [0.6, mix(low, glow, 0.3)],
      [1, glow],
    ]),
    shape(`M-215 0${billows.join("")}z`, `url(#${id})`, 0.92),
    sliver(0, 0, 620, 11, glow),
    sliver(random(-130, 130), 17, 340, 7, glow, 0.65),
  );
}

function drawHeadland({ horizon }: Scene, start: number, height: number, fill: string, random: Random): string {
  const peaks = Array.from({ length: 14 }, (_, index): Point => [
    start + (index + 1) * 52,
    horizon - height * Math.min(1, (index + 1) / 5) * random(0.6, 1),
  ]);
  return polygon([[start, horizon + 1], ...peaks, [WIDTH + 60, horizon + 1]], fill);
}

function drawGull({ sun, horizon, palette }: Scene, index: number, random: Random): string {
  const placement = {
    x: sun.x + 60 + index * 42 + random(-14, 14),
    y: horizon - random(150, 250),
    scale: random(0.5, 1),
  };
  return placed(placement, line("M-17-3q9-8 17 4q7-13 18-9", palette.shadow, 2.6));
}
