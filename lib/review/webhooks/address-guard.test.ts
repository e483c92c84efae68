import { expect, onTestFinished, test } from "vitest";
import { startReceiver } from "../../testing/receiver.ts";
import { assertNotPrivate, isPublicAddress, publicLookup } from "./address-guard.ts";
import { post } from "./post.ts";

// These ask only for the decision. Nothing connects but to the receiver that a test starts.

test.each([
  ...["0.0.0.0", "10.1.2.3", "100.64.0.1", "127.0.0.1", "169.254.1.1", "172.16.0.1", "192.168.1.1", "198.18.0.1"],
  ...["224.0.0.1", "255.255.255.255", "::", "::1", "::ffff:10.0.0.1", "::7f00:1", "64:ff9b::a00:1", "2002:a00:1::"],
  ...["fc00::1", "fe80::1", "fec0::1", "ff02::1"],
])("%s is not public", (address) => expect(isPublicAddress(address)).toBe(false));

test.each(["93.184.216.34", "::ffff:93.184.216.34", "2606:2800:220:1::1"])("%s is public", (address) =>
  expect(isPublicAddress(address)).toBe(true),
);

test.each(["2130706433", "0x7f.1", "017700000001", "[::ffff:127.0.0.1]", "LOCALHOST.", "a.localhost"])(
  "the host %s is refused however it is spelled",
  (host) => expect(() => assertNotPrivate(new URL(`http://${host}/`))).toThrow("--allow-private-webhooks"),
);

test("a name is checked by what it means at the moment of connecting", async () => {
  const error = await new Promise((resolve) => publicLookup("localhost", { all: true }, resolve));
  expect(error).toMatchObject({ code: "private-address" });
});

test("a guarded message never reaches a receiver on this machine", async () => {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const message = { url: receiver.url, secret: "whsec_c2VjcmV0", id: "msg_1", body: "{}" };
  const { signal } = new AbortController();
  expect(await post(message, true, signal)).toMatchObject({
    arrived: false,
    answer: expect.stringContaining("not a public address"),
  });
  expect(receiver.messages).toEqual([]);
  expect(await post(message, false, signal)).toEqual({ arrived: true, answer: "200" });
});
