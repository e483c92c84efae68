import { tagsIn, type Tags } from "../../contract/tags.ts";

/** `Name: value`, where a value with a comma or a colon is a JSON string. */
const SETTING = /(?:^|,)\s*(\w[\w /-]{0,80}): *("(?:\\.|[^\\"]){0,20000}"|[^,]*)/g;
/** The web UI takes a last line with fewer for part of the prompt. */
const LEAST_SETTINGS = 3;
const NEGATIVE = /^Negative prompt:/m;
/** It loads a network, and is taken out before the model reads the prompt. */
const NETWORK = /<(?:lora|lyco|hypernet):([^<>]*)>/g;

function unquoted(value: string): string {
  try {
    return value.startsWith('"') ? String(JSON.parse(value)) : value.trim();
  } catch {
    return value;
  }
}

/** Reads the text `parameters`: the prompt, perhaps a negative prompt, and a last line of settings. */
export function automatic1111Tags(parameters: string): Tags | null {
  const lines = parameters.trim().split(/\r?\n/);
  const settings = new Map([...lines.pop()!.matchAll(SETTING)].map(([, name, value]) => [name, unquoted(value!)]));
  if (settings.size < LEAST_SETTINGS || !settings.has("Steps")) return null;
  const [prompt = "", negative = ""] = lines.join("\n").split(NEGATIVE);
  return tagsIn({
    model: settings.get("Model") || settings.get("Model hash"),
    lora: [...prompt.matchAll(NETWORK)].map(([, network]) => network).join(", "),
    seed: settings.get("Seed"),
    sampler: settings.get("Sampler"),
    scheduler: settings.get("Schedule type"),
    steps: Number(settings.get("Steps")),
    cfg: Number(settings.get("CFG scale")),
    prompt: withoutNetworks(prompt),
    negative_prompt: negative.trim(),
  });
}

/** Also without the commas that stood between them and the words. */
function withoutNetworks(prompt: string): string {
  const [first = "", ...rest] = prompt.split(NETWORK).filter((_, at) => at % 2 === 0);
  if (rest.length === 0) return first.trim();
  const words = [first, ...rest].map((part) => part.trim()).filter((part) => /[^\s,]/.test(part));
  return words.join(" ").replace(/,? ,/g, ",").replace(/^,|,$/g, "").trim();
}
