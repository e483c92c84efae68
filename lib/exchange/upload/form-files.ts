import { PassThrough, type Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { Busboy } from "@fastify/busboy";
import { errorMessage, isTiebreakError } from "../../contract/error.ts";
import { refusedUpload } from "../../folder/creating/staging.ts";

/** Browsers and curl write these three in a file name as escapes, and nothing else. */
function unescaped(name: string): string {
  return name.replace(/%(22|0D|0A)/g, decodeURIComponent);
}

/** Hands on the files of a multipart form one after another, reading no further ahead than one chunk. */
export async function eachFormFile(
  source: AsyncIterable<Uint8Array>,
  contentType: string,
  take: (name: string, content: Readable) => Promise<void>,
): Promise<void> {
  const stopped = new AbortController();
  const stop = (error: unknown): void => stopped.abort(error);
  let [previous, latest] = [Promise.resolve(), Promise.resolve()];
  // Not a race with one promise of failure, which would keep a reaction for every chunk.
  const unlessStopped = (step: Promise<unknown>): Promise<unknown> =>
    new Promise((resolve, reject) => {
      stopped.signal.throwIfAborted();
      stopped.signal.onabort = () => reject(stopped.signal.reason);
      step.then(resolve, reject);
    });
  try {
    const form = new Busboy({ headers: { "content-type": contentType }, preservePath: true });
    const ended = finished(form).catch(stop);
    form.on("file", (_field, file, name) => {
      const content = file.on("error", stop).pipe(new PassThrough({ signal: stopped.signal }).on("error", stop));
      previous = latest;
      latest = previous
        .then(() => (stopped.signal.aborted ? undefined : take(unescaped(name ?? ""), content)))
        .catch(stop);
    });
    for await (const chunk of source) {
      await unlessStopped(new Promise((resolve) => form.write(chunk, resolve)));
      await unlessStopped(previous);
    }
    form.end();
    await unlessStopped(ended);
    await unlessStopped(latest);
  } catch (error) {
    stop(error);
    await latest;
    if (isTiebreakError(error) || (error instanceof Error && "syscall" in error)) throw error;
    throw refusedUpload(`the form is damaged or cut short (${errorMessage(error)})`);
  }
}
