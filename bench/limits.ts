// Input far past each limit: how soon the built server refuses it, and the most memory that it holds meanwhile.
import { once } from "node:events";
import { statSync, truncateSync, writeFileSync } from "node:fs";
import { request, type IncomingMessage } from "node:http";
import path from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { ZipFile } from "yazl";
import type { BatchList } from "../lib/api/schemas/batch.ts";
import { writePictureBatch } from "../lib/testing/picture-batch.ts";
import { startServer, type TestServer } from "../lib/testing/serve.ts";
import { call, inScratch, peakMegabytes } from "./support/served.ts";

const MEBIBYTE = 2 ** 20;
const GIBIBYTE = 2 ** 30;

interface Served {
  server: TestServer;
  id: string;
  root: string;
}

/** Readies the input, and gives the step that is timed, which resolves to the server's words. */
type Case = (served: Served) => Promise<() => Promise<string>> | (() => Promise<string>);

const svg = (side: number): Buffer =>
  Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}"/>`);

function* spaces(bytes: number): Generator<Buffer> {
  const chunk = Buffer.alloc(MEBIBYTE, " ");
  for (let sent = 0; sent < bytes; sent += MEBIBYTE) yield chunk;
}

/** Sends until the answer comes. */
function posting(
  server: TestServer,
  route: string,
  body: Iterable<Buffer | string>,
  length?: number,
): () => Promise<string> {
  return async () => {
    const sending = request(`${server.url}/api/v1${route}`, {
      method: "POST",
      headers: length ? { "content-length": length } : {},
    });
    Readable.from(body).pipe(sending);
    const [answer] = (await once(sending, "response")) as [IncomingMessage];
    return text(answer).finally(() => sending.destroy());
  };
}

function getting(server: TestServer, route: string): () => Promise<string> {
  return async () => (await fetch(`${server.url}/api/v1${route}`)).text();
}

async function zipOfSpaces(files: number, bytes: number): Promise<Buffer[]> {
  const zip = new ZipFile();
  for (let count = 0; count < files; count++) zip.addReadStream(Readable.from(spaces(bytes)), `${count}.png`);
  zip.end();
  return (zip.outputStream as Readable).toArray();
}

function changing(name: string, change: (file: string) => void): Case {
  return ({ server, id, root }) => {
    change(path.join(root, "artwright", name));
    return getting(server, `/batches/${id}/ranking`);
  };
}

/** Each with what its answer must say. */
const CASES: Record<string, [Case, RegExp]> = {
  "no bad input": [({ server, id }) => getting(server, `/batches/${id}/ranking`), /"ranking"/],
  "a request of 1 GiB": [({ server, id }) => posting(server, `/batches/${id}/tasks`, spaces(GIBIBYTE)), /is over/],
  "an import of 1 GiB": [({ server, id }) => posting(server, `/batches/${id}/import`, spaces(GIBIBYTE)), /is over/],
  "an import of 5,000,000 rows": [
    ({ server, id }) => posting(server, `/batches/${id}/import`, ["left,right,winner\n", "a,b,a\n".repeat(5e6)]),
    /more than|over/,
  ],
  "an upload of 3 GiB": [
    ({ server }) => posting(server, "/batches", spaces(3 * GIBIBYTE), 3 * GIBIBYTE),
    /Nothing was kept/,
  ],
  "a zip that unpacks to 3 GiB": [
    async ({ server }) => posting(server, "/batches", await zipOfSpaces(3, GIBIBYTE)),
    /Nothing was kept/,
  ],
  "a line of 1 GiB": [
    changing("matches.jsonl", (file) => truncateSync(file, statSync(file).size + GIBIBYTE)),
    /"ranking"/,
  ],
  "a verdict of 1 GiB": [changing("verdict.json", (file) => truncateSync(file, GIBIBYTE)), /is over/],
  "a verdict nested 30,000,000 deep": [
    changing("verdict.json", (file) => writeFileSync(file, `{"x":${"[".repeat(3e7)}${"]".repeat(3e7)}}`)),
    /nested more than/,
  ],
  "an image of 10,000,000,000 pixels": [
    async ({ server, id }) => {
      const { ranking } = await call<{ ranking: { file: string; sha256: string }[] }>(server, `/batches/${id}/ranking`);
      return getting(server, `/batches/${id}/images/${ranking.find(({ file }) => file === "huge.svg")!.sha256}`);
    },
    /too large/,
  ],
};

const rows: Record<string, { ms: number; "most MB": number }> = {};
for (const [name, [ready, expected]] of Object.entries(CASES)) {
  await inScratch(async (scratch) => {
    const root = path.join(scratch, "batch");
    writePictureBatch(root, { "small.svg": svg(10), "huge.svg": svg(100_000) });
    const server = await startServer([scratch]);
    try {
      const { id } = (await call<BatchList>(server, "/batches")).batches[0]!;
      const step = await ready({ server, id, root });
      const started = performance.now();
      const answer = await step();
      if (!expected.test(answer)) throw new Error(`${name} was answered with ${answer.slice(0, 300)}`);
      rows[name] = { ms: Math.round(performance.now() - started), "most MB": Math.round(peakMegabytes(server)) };
    } finally {
      await server.dispose();
    }
  });
}
console.table(rows);
