import { SIDES } from "@/lib/contract/renditions";
import { shouldStack, splitStage } from "./panes";
import { fitScale, type Size } from "./transform";

/**
 * The rendition to draw first. A preview costs a quarter of a view, and is used where the screen could show no more of
 * these images side by side. The screen decides and not the stage, so that opening a panel loads nothing anew.
 */
export function firstSize(images: readonly Size[], screen: Size, density: number): "preview" | "view" {
  const longest = Math.max(...images.map(({ width, height }) => Math.max(width, height)));
  if (longest <= SIDES.preview) return "view";
  const pane = splitStage(screen, images.length, shouldStack(screen, images))[0]!;
  return longest * fitScale({ images, pane }) * density <= SIDES.preview ? "preview" : "view";
}
