import { expect, test } from "vitest";
import { LIMITS } from "../contract/limits.ts";
import { hashPassword, verifyPassword } from "./passwords.ts";

test("only so many passwords wait to be checked, and the next is refused", async () => {
  const hashing = hashPassword("a long password");
  // A hash that cannot be read fails as soon as its turn comes, which keeps the test short.
  const attempt = () => verifyPassword({ hash: "unreadable", password: "a guess" }).catch((error) => error.code);
  const codes = await Promise.all(Array.from({ length: LIMITS.passwordsWaiting + 5 }, attempt));
  expect(codes.slice(0, LIMITS.passwordsWaiting)).not.toContain("busy");
  expect(codes.slice(LIMITS.passwordsWaiting)).toEqual(Array(5).fill("busy"));
  expect(await verifyPassword({ hash: await hashing, password: "a long password" })).toBe(true);
});
