import { chunkOf } from "../images/png-chunks.ts";
import { flat } from "./images.ts";

const END_OF_HEADER = 33;

/** A plain PNG with these chunks before its pixels. A text goes into the kind of chunk that Pillow would choose. */
export async function pngWith(colour: string, texts: Record<string, string> = {}, chunks: Buffer[] = []) {
  const png = await flat(48, 32, colour).png().toBuffer();
  const written = Object.entries(texts).map(([keyword, text]) =>
    /[\u0100-\uffff]/.test(text)
      ? chunkOf("iTXt", Buffer.from(`${keyword}\0\0\0\0\0${text}`))
      : chunkOf("tEXt", Buffer.from(`${keyword}\0${text}`, "latin1")),
  );
  return Buffer.concat([png.subarray(0, END_OF_HEADER), ...chunks, ...written, png.subarray(END_OF_HEADER)]);
}

export function fromAutomatic1111(colour: string, prompt: string, model: string, seed = 1) {
  const settings = `Steps: 20, Sampler: Euler a, CFG scale: 7, Seed: ${seed}, Size: 48x32, Model: ${model}`;
  return pngWith(colour, { parameters: `${prompt}\nNegative prompt: blurry\n${settings}` });
}

/** ComfyUI's usual graph, as each node's inputs. */
export function comfyGraph(prompt: string, model: string) {
  return {
    3: {
      seed: 5,
      steps: 20,
      cfg: 8,
      sampler_name: "euler",
      scheduler: "normal",
      model: ["4", 0],
      negative: ["7", 0],
      positive: ["6", 0],
      latent_image: ["5", 0],
    },
    4: { ckpt_name: `${model}.safetensors` },
    5: { width: 48, height: 32 },
    6: { text: prompt, clip: ["4", 1] },
    7: { text: "blurry", clip: ["4", 1] },
    8: { samples: ["3", 0], vae: ["4", 2] },
    9: { filename_prefix: "ComfyUI", images: ["8", 0] },
  };
}

export function comfyText(graph: object) {
  return JSON.stringify(Object.fromEntries(Object.entries(graph).map(([id, inputs]) => [id, { inputs }])));
}
