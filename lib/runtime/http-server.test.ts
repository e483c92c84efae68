import { request } from "node:http";
import { expect, test } from "vitest";
import { writeBatch } from "../testing/batch.ts";
import { tiebreak } from "../testing/cli.ts";
import { scratch } from "../testing/scratch.ts";
import { serving } from "../testing/serving.ts";

test("without --team, only this machine's own pages and scripts get in", async () => {
  const { server, id } = await serving(writeBatch(scratch(), [[0, 1, "split"]]).root);
  const answer = (method, path, headers) =>
    new Promise((resolve, reject) => {
      request(server.url + path, { method, headers }, (response) => resolve(response.resume()))
        .on("error", reject)
        .end();
    });
  const statusOf = async (...call) => (await answer(...call)).statusCode;
  const tasks = `/api/v1/batches/${id}/tasks`;
  for (const path of ["/", "/api/v1/batches"]) {
    expect(await statusOf("GET", path, { Host: `localhost:${server.port}` })).toBe(200);
    expect(await statusOf("GET", path, { Host: "localhost.example.test" })).toBe(403);
    expect(await statusOf("GET", path, { "X-Forwarded-For": "127.0.0.1" })).toBe(403);
    expect(await statusOf("GET", path, { Forwarded: "for=127.0.0.1" })).toBe(403);
  }
  expect(await statusOf("POST", tasks, {})).toBe(200);
  expect(await statusOf("POST", tasks, { Origin: server.url })).toBe(200);
  expect(await statusOf("POST", tasks, { Origin: "http://127.0.0.1:1" })).toBe(403);
  expect(await statusOf("POST", tasks, { Origin: "null" })).toBe(403);
  expect(await statusOf("POST", tasks, { "Sec-Fetch-Site": "cross-site" })).toBe(403);
  expect((await answer("GET", "/", {})).headers["content-security-policy"]).toMatch(/script-src 'self' 'nonce-/);
  const open = await tiebreak(scratch(), "serve", "--host", "0.0.0.0", "--data", scratch());
  expect(open).toMatchObject({ code: 1, stderr: expect.stringContaining("needs --team") });
});
