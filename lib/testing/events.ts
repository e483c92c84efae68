import { onTestFinished } from "vitest";

/** Collects the events of a stream's response, for as long as the test runs. */
export function collectEvents(response) {
  const stream = { events: [], ended: false };
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  onTestFinished(() => reader.cancel().catch(() => undefined));
  void (async () => {
    let text = "";
    for (let chunk; !(chunk = await reader.read().catch(() => ({ done: true }))).done;) {
      text += chunk.value;
      stream.events = [...text.matchAll(/^data: (.*)\n/gm)].map(([, data]) => JSON.parse(data));
    }
    stream.ended = true;
  })();
  return stream;
}
