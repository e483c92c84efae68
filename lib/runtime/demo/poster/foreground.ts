import { drawRock } from "./cliff.ts";
import { HEIGHT, type Scene, WIDTH } from "./scene.ts";
import { disc, line, mix, type Random, repeat, shape } from "./svg.ts";

export const FOREGROUNDS: Record<Scene["foreground"], (scene: Scene, random: Random) => string> = {
  waves: drawWaves,
  meadow: drawMeadow,
  rocks: drawRocks,
};

function drawWaves({ palette }: Scene, random: Random): string {
  return repeat(4, (row) => {
    const length = 170 + row * 55;
    const swell = 15 + row * 5;
    const crests = repeat(9, () => {
      const span = length * random(0.85, 1.15);
      return `c${span * 0.25} ${swell * 1.4} ${span * 0.7} ${swell * 1.2} ${span} 0`;
    });
    const start = -random(0, length);
    const wave = (y: number, fill: string): string => shape(`M${start} ${y}${crests}V${HEIGHT}H0z`, fill);
    const water = mix(mix(palette.sea[0], palette.sea[1], 0.72), palette.shadow, row * 0.26);
    const y = HEIGHT - 128 + row * 29;
    return wave(y, mix(water, palette.sky[3], 0.55 - row * 0.08)) + wave(y + 3.5, water);
  });
}

function drawMeadow({ palette }: Scene, random: Random): string {
  const ground = (x: number): number => HEIGHT - 105 + 125 * (x / 820) ** 2;
  const bank = (lift: number, fill: string): string =>
    shape(`M0 ${ground(0) - lift}Q410 ${ground(0) - lift} 820 ${ground(820) - lift}L900 ${HEIGHT + 20}H0z`, fill) +
    repeat(150, () => {
      const [x, height, lean] = [random(0, 800), random(14, 52), random(-10, 24)];
      return shape(
        `M${x} ${ground(x) - lift + 5}q0 ${-height * 0.6} ${lean} ${-height}q${4 - lean} ${height * 0.5} ${6 - lean} ${height}z`,
        fill,
      );
    });
  const flowers = repeat(34, (index) => {
    const x = random(10, 500);
    const y = ground(x) + random(-36, 56);
    const petals = index % 3 === 0 ? palette.sun : palette.accent;
    return (
      line(`M${x} ${y}q-6 24-3 60`, palette.shadow, 1.8) +
      disc(x, y, random(3, 7), petals) +
      disc(x, y, 1.5, palette.shadow)
    );
  });
  return bank(0, mix(palette.grass, palette.shadow, 0.6)) + bank(-42, palette.shadow) + flowers;
}

function drawRocks(scene: Scene): string {
  return [
    drawRock(scene, { x: 150, y: HEIGHT - 62, scale: 0.55 }),
    drawRock(scene, { x: 50, y: HEIGHT - 34, scale: 1.25 }),
    drawRock(scene, { x: 235, y: HEIGHT - 30, scale: 0.3 }),
    drawRock(scene, { x: WIDTH - 190, y: HEIGHT - 24, scale: 0.36 }),
  ].join("");
}
