import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { comfyGraph, comfyText, pngWith } from "../../testing/generated.ts";
import { saved } from "../../testing/images.ts";
import { chunkOf } from "../png-chunks.ts";
import { generatorTags } from "./generator-tags.ts";

const tagsOf = async (texts, chunks = []) => generatorTags(saved(await pngWith("red", texts, chunks)).path);
const usual = comfyGraph("a fox", "SDXL\\base_1.0");

test("AUTOMATIC1111: a prompt of several lines, quoted settings, and networks that are no part of the prompt", async () => {
  const parameters = [
    "狐, <lora:ink:0.8>, at dawn",
    "Model: a toy, <lora:fur:1>",
    "Negative prompt: blurry,",
    "dark",
    'Steps: 30, Sampler: DPM++ 2M, Schedule type: Karras, CFG scale: 4.5, Seed: 42, Model hash: 31e35c80fc, Model: "xl, v2", Lora hashes: "ink: 1a, Seed: 2b"',
  ].join("\n");
  expect(await tagsOf({ parameters })).toEqual({
    model: "xl, v2",
    lora: "ink:0.8, fur:1",
    seed: "42",
    sampler: "DPM++ 2M",
    scheduler: "Karras",
    steps: 30,
    cfg: 4.5,
    prompt: "狐, at dawn\nModel: a toy",
    negative_prompt: "blurry,\ndark",
  });
});

test("a compressed Latin-1 text is read behind a long one, and a model without a name is known by its hash", async () => {
  const text = deflateSync(Buffer.from("café\nSteps: 1, Seed: 2, Model hash: 45dee52b", "latin1"));
  const long = chunkOf("tEXt", Buffer.from(`workflow\0${"x".repeat(200_000)}`));
  const tags = await tagsOf({}, [long, chunkOf("zTXt", Buffer.concat([Buffer.from("parameters\0\0"), text]))]);
  expect(tags).toMatchObject({ prompt: "café", model: "45dee52b" });
});

test("ComfyUI: the usual graph, with a 64-bit seed and Python's NaN", async () => {
  const prompt = comfyText(usual).replace('"seed":5', '"seed": 18446744073709551615, "is_changed": [NaN]');
  expect(await tagsOf({ prompt })).toEqual({
    model: "base_1.0",
    seed: "18446744073709551615",
    sampler: "euler",
    scheduler: "normal",
    steps: 20,
    cfg: 8,
    prompt: "a fox",
    negative_prompt: "blurry",
  });
});

test("ComfyUI: a custom sampler with a LoRA and a linked text, refined by a second sampler", async () => {
  const graph = {
    ...usual,
    3: { ...usual[3], latent_image: ["13", 0] },
    10: { noise_seed: 77 },
    11: { model: ["17", 0], conditioning: ["18", 0] },
    12: { sampler_name: "heun" },
    13: { noise: ["10", 0], guider: ["11", 0], sampler: ["12", 0], sigmas: ["14", 0], latent_image: ["5", 0] },
    14: { scheduler: "simple", steps: 4, model: ["16", 0] },
    16: { unet_name: "flux1-dev.sft" },
    17: { lora_name: "ink.safetensors", model: ["16", 0] },
    18: { guidance: 3.5, conditioning: ["19", 0] },
    19: { text: ["20", 0] },
    20: { value: "an owl" },
  };
  const tags = {
    model: "flux1-dev",
    lora: "ink",
    seed: "77",
    sampler: "heun",
    scheduler: "simple",
    steps: 4,
    prompt: "an owl",
  };
  expect(await tagsOf({ prompt: comfyText(graph) })).toEqual(tags);
});

test("ComfyUI: a graph that saves two models' images names neither", async () => {
  const second = {
    13: { ...usual[3], model: ["14", 0] },
    14: { ckpt_name: "other.ckpt" },
    19: { filename_prefix: "b", images: ["13", 0] },
  };
  const tags = await tagsOf({ prompt: comfyText({ ...usual, ...second }) });
  expect([tags.prompt, tags.model]).toEqual(["a fox", undefined]);
});

test("damaged texts, loops and other files have no tags", async () => {
  for (const prompt of ["{", "[]", "a fox", comfyText({ 1: { filename_prefix: "a", images: ["1", 0] } })]) {
    expect(await tagsOf({ prompt, parameters: "just words" })).toEqual({});
  }
  expect(await tagsOf({}, [chunkOf("zTXt", Buffer.from("parameters\0\0broken"))])).toEqual({});
  expect(await generatorTags(saved(Buffer.from("GIF89a")).path)).toEqual({});
});
