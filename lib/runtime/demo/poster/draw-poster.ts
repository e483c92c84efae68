import { drawCliff } from "./cliff.ts";
import { FOREGROUNDS } from "./foreground.ts";
import { drawLighthouse } from "./lighthouse.ts";
import { HEIGHT, type Scene, WIDTH } from "./scene.ts";
import { drawBoat, drawSea } from "./sea.ts";
import { drawSky } from "./sky.ts";
import { seeded } from "./svg.ts";

/** A scene as SVG, back to front. It uses no text, which would need fonts, and no filters, which are slow. */
export function drawPoster(scene: Scene): string {
  const random = seeded(scene.seed);
  const layers = [
    drawSky(scene, random),
    drawSea(scene, random),
    drawCliff(scene, random),
    drawLighthouse(scene),
    scene.boat ? drawBoat(scene, scene.boat) : "",
    FOREGROUNDS[scene.foreground](scene, random),
  ];
  const mirror = scene.mirrored ? `transform="translate(${WIDTH} 0) scale(-1 1)"` : "";
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}"><g ${mirror}>${layers.join("")}</g></svg>`;
}
