import { Readable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import pMap from "p-map";
import { pushAnswerSchema } from "../api/schemas/pipeline.ts";
import { errorMessage, isTiebreakError, TiebreakError } from "../contract/error.ts";
import { outgoingOf, type OutgoingFile } from "../exchange/transfer/outgoing.ts";
import type { PushAnswer } from "../review/pipeline/push.ts";
import { assertFolder } from "./named-folder.ts";
import { printResult, printWarnings } from "./output.ts";
import { counted, MEGABYTE, showProgress } from "./progress.ts";
import { Server } from "./server.ts";
import { serverSource } from "./wait-sources.ts";
import { waitFor } from "./wait.ts";

const FILES_AT_ONCE = 4;
/** Before each further try, after a failure that may pass. */
const PAUSES_MS = [500, 2000];
/** One to hear what is missing, one to finish, and some in case another push of the batch comes between. */
const MOST_REQUESTS = 5;

interface PushOptions {
  name?: string;
  token?: string;
  wait?: boolean;
  timeout?: number;
}

async function sendFiles(server: Server, name: string, files: readonly OutgoingFile[]): Promise<void> {
  const total = files.reduce((sum, { size }) => sum + size, 0);
  const sent = { files: 0, bytes: 0 };
  const megabytes = (bytes: number): string => (bytes / MEGABYTE).toFixed(1);
  const stop = showProgress(
    () =>
      `${counted(sent.files)} of ${counted(files.length)} files sent (${megabytes(sent.bytes)} of ${megabytes(total)} MB)`,
  );
  async function* bytesOf(file: OutgoingFile): AsyncIterable<Buffer> {
    for await (const chunk of file.open()) {
      sent.bytes += chunk.length;
      yield chunk;
    }
  }
  async function send(file: OutgoingFile): Promise<void> {
    const init = {
      method: "PUT",
      body: Readable.toWeb(Readable.from(bytesOf(file), { objectMode: false })),
      duplex: "half",
    };
    await server.send(`/pushes/files/${file.sha256}?${new URLSearchParams({ name })}`, init as RequestInit);
    sent.files++;
  }
  await pMap(files, send, { concurrency: FILES_AT_ONCE }).finally(stop);
}

async function pushOnce(
  server: Server,
  name: string,
  files: readonly OutgoingFile[],
): Promise<NonNullable<PushAnswer["pushed"]>> {
  const byHash = new Map(files.map((file) => [file.sha256, file]));
  for (let request = 0; request < MOST_REQUESTS; request++) {
    const { missing, pushed } = await server.post(pushAnswerSchema, "/pushes", { name, files });
    if (pushed) return pushed;
    await sendFiles(
      server,
      name,
      missing.flatMap((sha256) => byHash.get(sha256) ?? []),
    );
  }
  throw new TiebreakError("unavailable", "push-incomplete", "the server keeps asking for files that were sent");
}

async function withRetries<Result>(job: () => Promise<Result>): Promise<Result> {
  for (const pause of PAUSES_MS) {
    try {
      return await job();
    } catch (error) {
      if (!isTiebreakError(error) || error.kind !== "unavailable") throw error;
      printWarnings([`${errorMessage(error)}; trying again`]);
    }
    await setTimeout(pause);
  }
  return job();
}

export async function push(dir: string, address: string, options: PushOptions): Promise<void> {
  const server = Server.at(address, options.token);
  assertFolder(dir);
  const outgoing = await outgoingOf(dir);
  printWarnings(outgoing.warnings);
  const { batch, added, warnings } = await withRetries(() =>
    pushOnce(server, options.name ?? outgoing.name, outgoing.files),
  );
  printWarnings(warnings);
  const { id, name, round, stage, headline } = batch;
  const place = { url: server.pageOf(id), batch: id, name };
  if (!options.wait) return printResult({ ...place, round, stage, headline, added });
  process.stderr.write(`Pushed to ${place.url}, and waiting for a sign-off.\n`);
  const look = serverSource(server, id);
  await waitFor(
    async (signal) => {
      const outcome = await look(signal);
      return outcome && { ...outcome, stage: outcome.result.replace(" ", "-") };
    },
    { timeout: options.timeout, round },
    { ...place, round, stage },
  );
}
