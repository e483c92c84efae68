/** A region of the upright image, as shares of its width and height from the top left corner. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

function span(start: number, length: number): string {
  return `${Math.round(100 * start)}–${Math.round(100 * (start + length))}%`;
}

/** For readers of `region`, which the contract has as text. */
export function describeBox({ x, y, width, height }: Box): string {
  return `${span(x, width)} across, ${span(y, height)} down`;
}
