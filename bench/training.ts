// The Parquet export of ever larger studies: the most memory that the command and the server hold while they write it.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import sharp from "sharp";
import { sha256 } from "../lib/contract/digest.ts";
import { formatLine, newMatchRow, newPairRow } from "../lib/contract/new-rows.ts";
import { chunkOf } from "../lib/images/png-chunks.ts";
import { builtCli, startServer } from "../lib/testing/serve.ts";
import { call, inScratch, peakMegabytes } from "./support/served.ts";

const PROMPTS = [25, 100, 400];
const MODELS = ["alpha", "beta", "gamma"];
const SIDE = 512;
const END_OF_HEADER = 33;
const REPORT_PEAK = "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";

const noise = await sharp(randomBytes(SIDE * SIDE * 3), { raw: { width: SIDE, height: SIDE, channels: 3 } })
  .png()
  .toBuffer();

/** Three models' images, each pair of which a judge has decided. A comment makes each file another. */
function writePrompt(folder: string): void {
  mkdirSync(path.join(folder, "artwright"), { recursive: true });
  const images = MODELS.map((model) => {
    const comment = chunkOf("tEXt", Buffer.from(`Comment\0${folder} ${model}`));
    const bytes = Buffer.concat([noise.subarray(0, END_OF_HEADER), comment, noise.subarray(END_OF_HEADER)]);
    writeFileSync(path.join(folder, `${model}.png`), bytes);
    return { file: `${model}.png`, sha256: sha256(bytes) };
  });
  const pairs = images.map((image, at) => newPairRow(image, images[(at + 1) % images.length]!));
  const looks = pairs.flatMap((pair) => [newMatchRow(pair, "1", "a"), newMatchRow(pair, "2", "a")]);
  writeFileSync(path.join(folder, "artwright", "pairs.jsonl"), pairs.map(formatLine).join(""));
  writeFileSync(path.join(folder, "artwright", "matches.jsonl"), looks.map(formatLine).join(""));
}

async function drain(source: AsyncIterable<Uint8Array>): Promise<{ megabytes: number; seconds: number }> {
  const started = performance.now();
  let bytes = 0;
  for await (const chunk of source) bytes += chunk.length;
  return { megabytes: Math.round(bytes / 2 ** 20), seconds: Math.round((performance.now() - started) / 100) / 10 };
}

await inScratch(async (study) => {
  const rows = [];
  let written = 0;
  for (const prompts of PROMPTS) {
    while (written < prompts) writePrompt(path.join(study, String(++written)));
    const command = spawn(process.execPath, [
      "--import",
      REPORT_PEAK,
      builtCli,
      "export",
      study,
      "--format",
      "parquet",
    ]);
    const [byCommand, peak] = await Promise.all([drain(command.stdout), text(command.stderr)]);

    const server = await startServer([study]);
    try {
      await call(server, "/batches");
      const before = peakMegabytes(server);
      const download = await drain((await fetch(`${server.url}/api/v1/export?format=parquet`)).body!);
      if (download.megabytes !== byCommand.megabytes) throw new Error(`The two files differ in size: ${peak}`);
      rows.push({
        prompts,
        "file, MB": byCommand.megabytes,
        "command, s": byCommand.seconds,
        "command's most, MB": Math.round(Number(peak.trim().split("\n").at(-1)) / 1024),
        "download, s": download.seconds,
        "server before, MB": Math.round(before),
        "server's most, MB": Math.round(peakMegabytes(server)),
      });
    } finally {
      await server.dispose();
    }
  }
  console.table(rows);
});
