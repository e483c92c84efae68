import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** A webhook's receiver on this machine. `answer` gives each message's status, or never resolves. The caller closes it. */
export async function startReceiver(answer = (_message) => 200) {
  const messages = [];
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    const message = { raw, headers: request.headers, path: request.url, ...JSON.parse(raw || "{}") };
    messages.push(message);
    response.writeHead(await answer(message), { location: "/elsewhere" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/hook`,
    messages,
    types: () => messages.map(({ type }) => type),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
