import { chmodSync, chownSync, cpSync, existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { apiClient, voteFor } from "../testing/api-client.ts";
import { filesUnder, writeBatch } from "../testing/batch.ts";
import { listTree, readText, writeFiles } from "../testing/cli.ts";
import { checkout, installPackage, OUTSIDE_NPM, typed } from "../testing/installed.ts";
import { scratch } from "../testing/scratch.ts";
import { startServer } from "../testing/serve.ts";

const NOBODY = 65534;
const SPLIT = [[0, 1, "split"]];
// On Windows, signals cannot be caught and folders have no modes.
const posixTest = test.skipIf(process.platform === "win32");

const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "tiebreak-package-")));
let installed;

beforeAll(async () => void (installed = await installPackage(folder)), 600_000);
afterAll(() => rmSync(folder, { recursive: true, force: true }));

async function serving(dirs, options) {
  const server = await startServer(dirs, { ...options, env: { ...OUTSIDE_NPM, ...options.env } });
  onTestFinished(() => server.stop().then(() => server.dispose()));
  return server;
}

const isServing = (server) =>
  fetch(`${server.url}/api/v1/health`).then(
    () => true,
    () => false,
  );

posixTest("`npx tiebreak serve` does the main job, and writes nothing in its package", async () => {
  const { project, packageDir } = installed;
  const before = filesUnder(packageDir);
  const batch = writeBatch(path.join(project, "renders"), SPLIT);
  const server = await serving(["renders"], { command: ["npx", "--no", "tiebreak", "serve"], cwd: project });
  const api = apiClient(server.url);
  const [{ id }] = (await api.get("/batches")).batches;

  const pages = ["/", `/batches/${id}`, `/batches/${id}/review`, `/batches/${id}/signoff`];
  const linked = new Set(["/robots.txt"]);
  for (const page of pages) {
    const response = await fetch(server.url + page);
    expect([response.status, response.headers.get("x-powered-by")], page).toEqual([200, null]);
    for (const [, url] of (await response.text()).matchAll(/(?:src|href)="(\/(?:_next|icon)[^"]+)"/g)) linked.add(url);
  }
  expect([...linked].join(" ")).toMatch(/\.js\b/);
  for (const url of linked) expect((await fetch(server.url + url)).status, url).toBe(200);
  expect((await fetch(`${server.url}/nowhere`)).status).toBe(404);
  expect(await api.get("/openapi.json")).toHaveProperty(["paths", "/tasks/{task}/vote"]);

  const task = await api.take(id);
  await api.vote(task, voteFor(task));
  await api.signOff(id);
  expect(batch.verdict()).toMatchObject({
    status: "final",
    abstained: [],
    review: { signoff: { result: "accepted" } },
  });
  expect(JSON.parse(await typed(project, "npx --no tiebreak verdict validate renders"))).toMatchObject({ valid: true });

  expect(server.output).toBe(`Tiebreak is serving ${batch.root} at ${server.url}\n`);
  await server.stop("SIGTERM");
  await expect.poll(() => isServing(server)).toBe(false);
  expect(filesUnder(packageDir)).toEqual(before);
});

posixTest("from any working directory votes reach their batch, and a read-only one says so beforehand", async () => {
  const [root, cwd, data] = [scratch(), scratch(), scratch()];
  const open = writeBatch(path.join(root, "open"), SPLIT);
  const closed = writeBatch(path.join(root, "closed"), SPLIT);
  // The system lets root write anywhere, so the server then runs as somebody else.
  const isRoot = process.getuid() === 0;
  for (const own of isRoot ? [root, cwd, data] : []) {
    for (const name of ["", ...listTree(own)]) chownSync(path.join(own, name), NOBODY, NOBODY);
  }
  const asNobody = isRoot ? [`--import=data:text/javascript,process.getuid()||process.setuid(${NOBODY})`] : [];
  chmodSync(closed.workDir, 0o555);
  onTestFinished(() => chmodSync(closed.workDir, 0o755));
  const untouched = filesUnder(closed.root);

  const command = [process.execPath, ...asNobody, installed.cli, "serve"];
  const server = await serving([path.relative(cwd, root)], { command, cwd, data });
  const api = apiClient(server.url);
  const batches = Object.fromEntries((await api.get("/batches")).batches.map((batch) => [batch.name, batch]));
  expect(batches).toMatchObject({ open: { readOnly: false }, closed: { readOnly: true } });
  await expect.poll(() => server.output).toContain("closed is read-only");
  await expect(api.take(batches.closed.id)).rejects.toMatchObject({ status: 409, code: "read-only" });

  const task = await api.take(batches.open.id);
  await api.vote(task, voteFor(task));
  expect(await server.stop()).toBe(0);
  expect(open.verdict().ranking[0]).toMatchObject({ file: "0.bmp", wins: 1 });
  expect(filesUnder(closed.root)).toEqual(untouched);
  expect(listTree(cwd)).toEqual([]);

  await expect(startServer([root], { command, data: closed.workDir })).rejects.toThrow(
    /code 1:\ncannot write to the data directory .*: permission denied; choose another with --data\n$/,
  );
});

test("the library has types, and runs with no other package in reach", async () => {
  const { project, packageDir } = installed;
  const use = `import { fitStrengths } from "tiebreak-review";
    const strength: number | undefined = fitStrengths([{ a: "x", b: "y", score: 1 }]).strengths.get("x");
    console.log(strength?.toFixed(3));
    // @ts-expect-error A game needs a score.
    export const wrong = () => fitStrengths([{ a: "x", b: "y" }]);`;
  writeFiles(project, { "use.ts": use });
  await typed(
    project,
    `node "${path.join(checkout, "node_modules/typescript/bin/tsc")}" --strict --module nodenext use.ts`,
  );

  const alone = scratch();
  cpSync(path.join(project, "use.js"), path.join(alone, "use.mjs"));
  cpSync(packageDir, path.join(alone, "node_modules", manifest.name), { recursive: true });
  expect(await typed(alone, "node use.mjs")).toBe("2.130\n");
});

test("the examples in the library's manual print what it says", async () => {
  const { root } = writeBatch(path.join(installed.project, "example"), [...SPLIT, [0, 2, "a"], [1, 2, "a"]]);
  const examples = [
    ...readText(checkout, "docs/reference/library.md").matchAll(/```js\n([^]*?)```\n\n```text\n([^]*?)```/g),
  ];
  expect(examples).not.toEqual([]);
  for (const [, code, printed] of examples) {
    writeFiles(root, { "example.mjs": code });
    expect(await typed(root, "node example.mjs")).toBe(printed);
  }
});

test("the package holds no source, and needs no compiler", () => {
  const { project, packageDir } = installed;
  expect(listTree(packageDir).filter((file) => /(?<!\.d)\.tsx?$|^\.next\/cache/.test(file))).toEqual([]);
  expect(
    ["typescript", "prisma", "esbuild"].filter((name) => existsSync(path.join(project, "node_modules", name))),
  ).toEqual([]);
});

test("the package has the licences of what is bundled into it", () => {
  const notices = readText(installed.packageDir, "dist/THIRD-PARTY-NOTICES.txt");
  const licences = {
    commander: "LICENSE",
    zod: "LICENSE",
    "@base-ui/react": "LICENSE",
    "@floating-ui/dom": "LICENSE",
    geist: "LICENSE.txt",
    tailwindcss: "LICENSE",
    next: "license.md",
    "next/dist/compiled/react-dom": "LICENSE",
  };
  for (const [name, file] of Object.entries(licences)) {
    expect(notices).toContain(`\n${name}\n\n${readText(checkout, `node_modules/${name}/${file}`).trim()}`);
  }
  expect(notices).not.toMatch(/^(sharp|vitest)$/m);
});

test("every dependency is loaded", () => {
  const { packageDir } = installed;
  const dist = path.join(packageDir, "dist");
  const code = listTree(dist)
    .filter((file) => /\.(js|d\.ts)$/.test(file))
    .map((file) => readText(dist, file))
    .join("\n");
  const isImported = (name) => new RegExp(`(from|import) ?\\(?"${name}["/]`).test(code);
  // Next loads those two.
  expect(Object.keys(manifest.dependencies).filter((name) => !isImported(name))).toEqual(["react", "react-dom"]);
});

posixTest.each(["SIGINT", "SIGTERM"])("%s sent to `npm start` alone ends its server in order", async (signal) => {
  const server = await serving([scratch()], { command: ["npm", "start", "--"], cwd: checkout });
  expect(await server.stop(signal)).toBe(0);
  expect(await isServing(server)).toBe(false);
});
