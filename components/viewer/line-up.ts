// How images of unequal size and shape are laid over each other, in one frame that zooms and pans as a whole.

export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point, Size {}

/** "size" gives all images one long side, so that none wins by its size. "pixels" gives them one scale. */
export type Match = "size" | "pixels";

export interface LineUp {
  images: readonly Size[];
  match: Match;
}

const longSide = ({ width, height }: Size): number => Math.max(width, height);
const allSame = (values: readonly number[]): boolean => new Set(values).size <= 1;

/** Sprites, and images that share a width or a height such as two lengths of one page, were made at one scale. */
export function likelyMatch(images: readonly Size[], areSprites: boolean): Match {
  const shareSide = allSame(images.map(({ width }) => width)) || allSame(images.map(({ height }) => height));
  return areSprites || shareSide ? "pixels" : "size";
}

export function matchesDiffer(images: readonly Size[]): boolean {
  return !allSame(images.map(longSide));
}

/** How much each image is enlarged within the frame. */
export function weights({ images, match }: LineUp): number[] {
  const longest = Math.max(...images.map(longSide));
  return images.map((image) => (match === "size" ? longest / longSide(image) : 1));
}

/** The smallest box that holds every image. */
export function frameOf(lineUp: LineUp): Size {
  const factors = weights(lineUp);
  return {
    width: Math.max(...lineUp.images.map(({ width }, index) => width * factors[index]!)),
    height: Math.max(...lineUp.images.map(({ height }, index) => height * factors[index]!)),
  };
}

/** Pages are read from the top. Other images share their middle. */
export function shareTopEdge({ images, match }: LineUp): boolean {
  return match === "pixels" && allSame(images.map(({ width }) => width));
}

export function overlapOf(first: Rect, second: Rect): Rect {
  const [x, y] = [Math.max(first.x, second.x), Math.max(first.y, second.y)];
  const width = Math.max(0, Math.min(first.x + first.width, second.x + second.width) - x);
  return { x, y, width, height: Math.max(0, Math.min(first.y + first.height, second.y + second.height) - y) };
}
