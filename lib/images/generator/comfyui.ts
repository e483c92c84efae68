import { LIMITS } from "../../contract/limits.ts";
import { parseKeepingLongNumbers } from "../../contract/parsing/long-numbers.ts";
import { tagsIn, type Tag, type Tags } from "../../contract/tags.ts";
import { isObject, type JsonObject } from "../../contract/verdict.ts";

/** The inputs of each node, by its id. An input is a value, or a link: `[node, output]`. */
type Graph = Map<string, JsonObject>;

const TEXTS = ["text", "text_g", "t5xxl", "prompt"];
/** The inputs of nodes that only hand a value on. */
const CONSTANTS = ["value", "text", "string", "int"];
const IMAGE_INPUTS = ["images", "image", "samples", "latent_image", "latent", "pixels"];
const MODEL_INPUTS = ["guider", "model"];
const WEIGHTS = /\.(safetensors|sft|ckpt|pth?|bin|gguf)$/i;

function linked(graph: Graph, input: unknown): JsonObject | undefined {
  return Array.isArray(input) ? graph.get(String(input[0])) : undefined;
}

/** A node and those that feed it through these inputs, nearest first. */
function upstream(graph: Graph, start: JsonObject | undefined, follows: (input: string) => boolean): JsonObject[] {
  const found = new Set(start ? [start] : []);
  for (const node of found) {
    for (const [name, input] of Object.entries(node)) {
      const from = follows(name) && linked(graph, input);
      if (from) found.add(from);
    }
  }
  return [...found];
}

/** The first of these inputs that is a value, or is linked to a node that holds one. */
function valueIn(graph: Graph, nodes: readonly JsonObject[], names: readonly string[]): Tag | undefined {
  for (const input of nodes.flatMap((node) => names.map((name) => node[name]))) {
    const holders = upstream(graph, linked(graph, input), (name) => CONSTANTS.includes(name));
    const held = holders.flatMap((node) => [...names, ...CONSTANTS].map((name) => node[name]));
    const value = [input, ...held].find((value) => typeof value === "string" || typeof value === "number");
    if (value !== undefined) return value;
  }
  return undefined;
}

/** The sampler that began each saved image. Those after it only refine or enlarge. */
function firstSamplers(graph: Graph): JsonObject[] {
  const isSampler = (node: JsonObject): boolean => "latent_image" in node;
  const outputs = [...graph.values()].filter((node) => "filename_prefix" in node);
  const ends = outputs.length > 0 ? outputs : [...graph.values()].filter(isSampler);
  const firsts = ends.map((end) => upstream(graph, end, (name) => IMAGE_INPUTS.includes(name)).findLast(isSampler));
  return firsts.filter((node) => node !== undefined);
}

function weightsName(file: Tag | undefined): string {
  return String(file ?? "")
    .replace(/^.*[\\/]/s, "")
    .replace(WEIGHTS, "");
}

function samplerTags(graph: Graph, sampler: JsonObject): Tags {
  // A custom sampler has its settings in nodes of their own.
  const parts = upstream(graph, sampler, (name) => ["noise", "guider", "sampler", "sigmas"].includes(name));
  const models = upstream(graph, sampler, (name) => MODEL_INPUTS.includes(name));
  const text = (side: string): Tag | undefined =>
    valueIn(
      graph,
      upstream(graph, sampler, (name) => name === side || /^(guider|conditioning)/.test(name)),
      TEXTS,
    );
  const [prompt, negative] = [text("positive"), text("negative")];
  return tagsIn({
    model: weightsName(valueIn(graph, models, ["ckpt_name", "unet_name"])),
    lora: models.flatMap((node) => weightsName(valueIn(graph, [node], ["lora_name"])) || []).join(", "),
    seed: String(valueIn(graph, parts, ["seed", "noise_seed"]) ?? ""),
    sampler: valueIn(graph, parts, ["sampler_name"]),
    scheduler: valueIn(graph, parts, ["scheduler"]),
    steps: valueIn(graph, parts, ["steps"]),
    cfg: valueIn(graph, parts, ["cfg"]),
    prompt: String(prompt ?? "").trim(),
    // Where a model takes none, the positive one is often wired in again, zeroed out.
    negative_prompt: negative === prompt ? "" : String(negative ?? "").trim(),
  });
}

/**
 * Reads the text `prompt`, the graph that was run. A graph may save several images and does not say which one this is,
 * so only what holds for all of them is given.
 */
export function comfyUiTags(json: string): Tags | null {
  const nodes = parseKeepingLongNumbers(json);
  const entries = Object.entries(isObject(nodes) ? nodes : {});
  const graph: Graph = new Map(
    entries.flatMap(([id, node]) => (isObject(node) && isObject(node.inputs) ? [[id, node.inputs]] : [])),
  );
  if (graph.size > LIMITS.nodesPerGraph) return null;
  const [first, ...others] = [...new Set(firstSamplers(graph))].map((sampler) => samplerTags(graph, sampler));
  if (!first) return null;
  return Object.fromEntries(
    Object.entries(first).filter(([name, value]) => others.every((tags) => tags[name] === value)),
  );
}
