import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";
import type { Placement } from "./scene.ts";

export type Point = [x: number, y: number];
/** Gives a number between its two arguments. */
export type Random = (low: number, high: number) => number;
type Stop = [offset: number, colour: string, opacity?: number];

export function seeded(seed: number): Random {
  const generator = mersenne(seed);
  return (low, high) => low + uniformFloat64(generator) * (high - low);
}

/** `from`, moved a share of the way to `to`. */
export function mix(from: string, to: string, share: number): string {
  const target = Buffer.from(to.slice(1), "hex");
  const mixed = Buffer.from(from.slice(1), "hex").map(
    (value, index) => value + (target.readUInt8(index) - value) * share,
  );
  return `#${Buffer.from(mixed).toString("hex")}`;
}

export function repeat(count: number, draw: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => draw(index)).join("");
}

export function shape(outline: string, fill: string, opacity = 1): string {
  return `<path d="${outline}" fill="${fill}" fill-opacity="${opacity}"/>`;
}

export function polygon(points: Point[], fill: string, opacity = 1): string {
  return shape(`M${points.join(" ")}z`, fill, opacity);
}

export function line(outline: string, colour: string, width: number): string {
  return `<path d="${outline}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round"/>`;
}

export function disc(x: number, y: number, radius: number, fill: string, opacity = 1): string {
  return `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}" fill-opacity="${opacity}"/>`;
}

/** A level stroke that tapers to both ends: a ripple, or a wisp of cloud. */
export function sliver(x: number, y: number, length: number, thickness: number, fill: string, opacity = 1): string {
  const half = length / 2;
  return shape(`M${x - half} ${y}q${half} ${-thickness} ${length} 0q${-half} ${thickness} ${-length} 0`, fill, opacity);
}

export function placed({ x, y, scale }: Placement, ...parts: string[]): string {
  return `<g transform="translate(${x} ${y}) scale(${scale})">${parts.join("")}</g>`;
}

export function gradient(id: string, direction: "down" | "across" | "outward", stops: Stop[]): string {
  const body = stops
    .map(
      ([offset, colour, opacity = 1]) => `<stop offset="${offset}" stop-color="${colour}" stop-opacity="${opacity}"/>`,
    )
    .join("");
  if (direction === "outward") return `<radialGradient id="${id}">${body}</radialGradient>`;
  return `<linearGradient id="${id}" ${direction === "down" ? 'x2="0" y2="1"' : ""}>${body}</linearGradient>`;
}
