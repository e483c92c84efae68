export const WIDTH = 1200;
export const HEIGHT = 900;

/** Six-digit hex colours. */
export interface Palette {
  /** From the zenith down to the horizon. */
  sky: [string, string, string, string];
  sun: string;
  /** Far, then near. */
  sea: [string, string];
  /** Rock that faces the sun. */
  rock: string;
  grass: string;
  shadow: string;
  /** The tower's bands, the roofs and a sail. */
  accent: string;
}

export interface Placement {
  x: number;
  y: number;
  scale: number;
}

/** One poster. It is laid out with the cliff on the right, and may then be mirrored. */
export interface Scene {
  seed: number;
  palette: Palette;
  mirrored?: boolean;
  horizon: number;
  sun: { x: number; y: number; radius: number; kind: "disc" | "ringed" | "crescent" };
  stars: number;
  clouds: Placement[];
  /** The seaward edge, the height of the top, and the waterline. */
  cliff: { x: number; top: number; foot: number };
  tower: { x: number; scale: number; bands: number; broken?: boolean };
  /** Degrees above the horizontal; without it the lamp is dark. */
  beam?: number;
  boat?: Placement;
  foreground: "waves" | "meadow" | "rocks";
}
