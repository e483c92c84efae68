import { useEffect, useRef, useState, type KeyboardEvent, type RefObject } from "react";
import type { Matrix } from "@/lib/api/client/ranking";

/** A cell, by the ranks of its row and column. */
export interface Place {
  row: number;
  column: number;
}

interface Cursor extends Place {
  grid: RefObject<HTMLTableElement | null>;
  onKeyDown: (event: KeyboardEvent) => void;
  moveTo: (place: Place) => void;
}

const STEPS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const between = (low: number, value: number, high: number): number => Math.max(low, Math.min(value, high));

/** The one cell that Tab stops at. Arrows move it, and past an edge they move the window by half. */
export function useCursor(matrix: Matrix, moveWindow: (corner: Place) => void): Cursor {
  const grid = useRef<HTMLTableElement>(null);
  const [wanted, moveTo] = useState<Place>({ row: 1, column: 2 });
  const count = matrix.rows.length;
  const row = between(matrix.row, wanted.row, matrix.row + count - 1);
  const column = between(matrix.column, wanted.column, matrix.column + count - 1);

  useEffect(() => {
    if (grid.current?.contains(document.activeElement))
      grid.current.querySelector<HTMLElement>("[tabindex='0']")?.focus();
  }, [row, column, matrix]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const next = { row: between(1, row + step[0], matrix.total), column: between(1, column + step[1], matrix.total) };
    const cornerFor = (rank: number, corner: number): number =>
      rank >= corner && rank < corner + count ? corner : Math.max(1, rank - (count >> 1));
    const corner = { row: cornerFor(next.row, matrix.row), column: cornerFor(next.column, matrix.column) };
    moveTo(next);
    if (corner.row !== matrix.row || corner.column !== matrix.column) moveWindow(corner);
  }
  return { row, column, grid, onKeyDown, moveTo };
}
