import type { Tags } from "../../contract/tags.ts";
import { automatic1111Tags } from "./automatic1111.ts";
import { comfyUiTags } from "./comfyui.ts";
import { pngTexts } from "./png-text.ts";

/**
 * What AUTOMATIC1111 or ComfyUI wrote into a PNG. Empty for any other file, and where it cannot be read, since an image
 * is no worse for that. A seed is always a text, because many are too long for a number.
 */
export async function generatorTags(file: string): Promise<Tags> {
  try {
    const text = await pngTexts(file);
    // Some nodes of ComfyUI write both, and then the first is about this very image.
    return automatic1111Tags(text?.("parameters") ?? "") ?? comfyUiTags(text?.("prompt") ?? "{}") ?? {};
  } catch {
    return {};
  }
}
