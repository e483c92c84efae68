import path from "node:path";
import { createApi } from "../api/api.ts";
import { applyImport, prepareImport } from "../exchange/import/import-comparisons.ts";
import { openOrCreate } from "../folder/batch/open-work-folder.ts";
import { FileHashes } from "../folder/disk/file-hashes.ts";
import { saveVerdict } from "../folder/results/save-verdict.ts";
import { numberedImage } from "./batch.ts";
import { writeFiles } from "./cli.ts";
import { scratch } from "./scratch.ts";

/** A folder of distinct images and nothing else. Image number n is n + 1 pixels wide. */
export function imageFolder(names, root = scratch()) {
  writeFiles(root, Object.fromEntries(names.map((name, number) => [name, numberedImage(number)])));
  return root;
}

/** What `tiebreak import` does, in this process. */
export async function importInto(root, content, options = {}) {
  const prepared = await prepareImport(Buffer.from(content), root, new FileHashes(), options);
  const batch = await openOrCreate(path.join(root, "artwright"));
  const result = await applyImport(batch, prepared);
  await saveVerdict(batch);
  return { ...result, batch };
}

/** Posts a body that is not JSON to a started API. */
export async function postBody({ runtime }, route, body, headers = {}) {
  const request = new Request(`http://localhost/api/v1${route}`, { method: "POST", body, headers, duplex: "half" });
  const response = await createApi(runtime)(request);
  return { status: response.status, ...(await response.json()) };
}

export async function exported(api, format, id = api.id) {
  const response = await api.raw("GET", `/batches/${id}/export?format=${format}`);
  if (!response.ok) throw new Error(await response.text());
  const bytes = Buffer.from(await response.arrayBuffer());
  return {
    bytes,
    text: bytes.toString(),
    headers: response.headers,
    get rows() {
      return this.text
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    },
  };
}
