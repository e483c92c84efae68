import { expect, test } from "vitest";
import { loggedPath, redactor } from "./redact.ts";

const SECRET = "0123456789-abcdefghijklmnopqrstuvwxyz_ABCDE";

test.each([
  [`/join/${SECRET}`, "/join"],
  ["//JOIN/cut-short/x", "//JOIN"],
  [`/api/v1/links/${SECRET}?a=b`, "/api/v1/links"],
  [`/jion/${SECRET}`, "/jion/[hidden]"],
  ["/callback?code=abc&state=def", "/callback"],
  ["/batches/0123456789abcdef/review", "/batches/0123456789abcdef/review"],
])("%s is logged as %s", (url, logged) => expect(loggedPath(url)).toBe(logged));

test.each([
  `at https://review.example.com/join/${SECRET}`,
  `the token tb_${SECRET} is unknown`,
  `signed with whsec_${SECRET}`,
  `Authorization: Bearer ${SECRET}`,
  `cookie tiebreak.session_token=${SECRET}; other=1`,
  `postgres://me:p@${SECRET}@db/tiebreak`,
  `https://provider.example.com/v1?alt=json&key=${SECRET}`,
])("nothing is left of the secret in: %s", (text) => expect(redactor({})(text)).not.toContain(SECRET.slice(-10)));

test("the environment's secrets and fields that are named like one are hidden, and nothing else", () => {
  const redact = redactor({ OPENAI_API_KEY: SECRET, PGPASSWORD: "open sesame", LOCAL_KEY: "none", HOME: "/home/lead" });
  expect(redact(`${SECRET}, open sesame, none, /home/lead`)).toBe("[hidden], [hidden], none, /home/lead");
  expect(redact("anything", "idToken")).toBe("[hidden]");
  expect(redact("/api/v1/links/:secret", "route")).toBe("/api/v1/links/:secret");
});
