import { numberedImage } from "./batch.ts";

export const PROMPTS_CSV =
  'file_name,prompt,category\n001.png,a fox,animals\n002.png,"an owl, asleep",animals\n003.png,a teapot,things\n';

/** A folder for each model, with an image for each of three prompts, as files by their paths. No two are alike. */
export function modelFiles(models: string[], first = 0): Record<string, Uint8Array> {
  const names = models.flatMap((model) => ["001", "002", "003"].map((id) => `${model}/${id}.bmp`));
  return Object.fromEntries(names.map((name, at) => [name, numberedImage(first + at)]));
}

export function formOf(files: Record<string, string | Uint8Array>) {
  const form = new FormData();
  for (const [name, content] of Object.entries(files)) form.append("file", new Blob([content]), name);
  return form;
}
