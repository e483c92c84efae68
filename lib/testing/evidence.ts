import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { startApi } from "./api.ts";
import { writeBatch } from "./batch.ts";
import { bmp } from "./bmp.ts";
import { CLEAR } from "./fixtures.ts";
import { scratch } from "./scratch.ts";

export const FINDING = { severity: "major", evidence: "six fingers", repair: "repaint the hand", verify: "count them" };

export const codesOf = (refusal) => refusal.reasons.map((reason) => reason.code);

/** Saves an image that no batch of `writeBatch` has. */
export function writeNewImage(root, file, shade = 7) {
  writeFileSync(path.join(root, file), bmp(2, 2, Buffer.alloc(16, shade)));
}

/** A served batch, with the lead's calls on it. Images go by their numbers. */
export async function leadOf(games = CLEAR, options = {}) {
  const folder = writeBatch(scratch(), games, options);
  const api = await startApi(folder.root);
  const base = `/batches/${api.id}`;
  const hash = (number) => folder.images[number].sha256;
  return {
    folder,
    api,
    hash,
    get: (route) => api.get(base + route),
    call: (method, route, body = {}) => api.call(method, base + route, body),
    onImage: (method, number, what, input = {}) => {
      const route = `${base}/images/${hash(number)}/${what}`;
      return method === "DELETE"
        ? api.call(method, `${route}?${new URLSearchParams(input)}`)
        : api.call(method, route, input);
    },
    look: (number) => api.raw("GET", `${base}/images/${hash(number)}`),
    /** The plain call, with no look at any image. */
    async sign(request = {}) {
      const { subject } = await api.get(`${base}/signoff`);
      return api.post(`${base}/signoff`, { subject, ...request });
    },
    overwrite: (verdict) => writeFileSync(folder.file("verdict.json"), JSON.stringify(verdict)),
    judgement: () => readFileSync(folder.file("JUDGEMENT.md"), "utf8"),
  };
}
