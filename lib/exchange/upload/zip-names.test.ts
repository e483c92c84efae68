import { readdirSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { startApi } from "../../testing/api.ts";
import { numberedImage } from "../../testing/batch.ts";
import { postBody } from "../../testing/exchange.ts";
import { scratch } from "../../testing/scratch.ts";
import { zipOf } from "../../testing/zip.ts";

/** Each name is given byte for byte. The second Japanese one has a backslash's byte inside its first character. */
const ZIPS = {
  cp866: { "\xab\xa8\xe1\xa01.bmp": "лиса1.bmp", "\xab\xa8\xe1\xa02.bmp": "лиса2.bmp" },
  cp932: { "\x8c\xcf1.bmp": "狐1.bmp", "\x95\\\x8e\x86.bmp": "表紙.bmp" },
  cp850: { "\x9brn.bmp": "ørn.bmp", "plain.bmp": "plain.bmp" },
};

async function upload(names, query = "", separator = "/") {
  const served = scratch();
  const entries = names.map((name, n) => ({
    name: Buffer.from(`x${separator}${name}`, "latin1"),
    content: numberedImage(n),
  }));
  const answer = await postBody(await startApi(served), `/batches${query}`, zipOf(entries));
  const files =
    answer.status === 200
      ? readdirSync(path.join(served, "x")).filter((name) => name !== "artwright")
      : readdirSync(served);
  return { ...answer, files: files.sort() };
}

test.each(Object.entries(ZIPS))(
  "names in %s are read when it is given, and warned of when not",
  async (encoding, names) => {
    for (const separator of ["/", "\\"]) {
      const read = await upload(Object.keys(names), `?encoding=${encoding}`, separator);
      expect(read).toMatchObject({ warnings: [], files: Object.values(names).sort() });
    }
    const guessed = await upload(Object.keys(names));
    expect(guessed.warnings).toEqual([expect.stringMatching(/not in UTF-8.*encoding/)]);
    expect(guessed.files).toEqual([expect.stringMatching(/\.bmp$/), expect.stringMatching(/\.bmp$/)]);
  },
);

test("names in UTF-8 stay as they are, whatever encoding is given", async () => {
  const names = ["狐.bmp", "лиса.bmp"];
  const bytes = names.map((name) => Buffer.from(name).toString("latin1"));
  for (const query of ["", "?encoding=cp866"])
    expect(await upload(bytes, query)).toMatchObject({ warnings: [], files: names.toSorted() });
});

test.each([
  ["klingon", 'there is no encoding "klingon"'],
  ["utf-8", "is not in utf-8"],
])("the encoding %s is refused, and nothing is kept", async (encoding, cause) => {
  const answer = await upload(Object.keys(ZIPS.cp866), `?encoding=${encoding}`);
  expect(answer).toMatchObject({ status: 422, error: { message: expect.stringContaining(cause) }, files: [] });
});
