/** The folders of lib/, top first, with what belongs in each. Imports point down this list only. */
const LAYERS = [
  ["cli", "reading arguments and printing"],
  ["api", "HTTP schemas, routes and the browser's client"],
  ["runtime", "what one server holds"],
  ["review", "the use cases"],
  ["exchange", "imports and exports"],
  ["judge", "the built-in judge"],
  ["accounts", "who is signed in"],
  ["db", "the database"],
  ["standing", "where a batch stands, by its folder alone"],
  ["folder", "a batch's files"],
  ["images", "pixels"],
  ["leaderboard", "which source is best, across prompts"],
  ["triage", "which question comes next"],
  ["agreement", "measures of the judge and of reviewers"],
  ["ranking", "outcomes, strengths and cycles"],
  ["contract", "file schemas and validation"],
  ["log", "the server's log"],
];

/** The subfolders of some layers, top first. The files that lie beside them are beneath them all. */
const SUBFOLDERS = {
  review: [
    "audit",
    "webhooks",
    "pipeline",
    "team",
    "signoff",
    "study",
    "views",
    "evidence",
    "voting",
    "dealing",
    "listing",
    "rulings",
    "goal",
    "tasks",
  ],
  judge: ["work", "judges"],
  folder: [
    "doctor",
    "transfer",
    "creating",
    "results",
    "tags",
    "batch",
    "snapshot",
    "projection",
    "records",
    "search",
    "disk",
  ],
};

// Two files of lib/standing import nothing, and give the pages its stages and its grouping of rows.
const PURE = "^lib/(leaderboard/|triage/|agreement/|ranking/|contract/|standing/stage[.]ts|standing/row-groups[.]ts)";
const CLIENT = "^lib/api/client/";
const PAGES = "^lib/runtime/pages\\.ts$";
const EXEMPT = ["\\.test\\.tsx?$", "^lib/(testing|tooling)/"];

const packages = (...names) => `(^|/)node_modules/(${names.join("|")})/`;

function forbid(name, from, to, comment) {
  return { name, comment, severity: "error", from: { ...from, pathNot: [...EXEMPT, ...(from.pathNot ?? [])] }, to };
}

const layerRules = LAYERS.map(([folder, job], index) =>
  forbid(
    `${folder}-imports-down`,
    { path: `^lib/${folder}/` },
    { path: ["^(app|components)/", "^lib/index", ...LAYERS.slice(0, index).map(([above]) => `^lib/${above}/`)] },
    `lib/${folder} is for ${job}. Move what it needs down to it or below, or move the importing code up. ` +
      `The order is ${LAYERS.map(([name]) => name).join(" > ")}.`,
  ),
);

function subfolderRules(layer, order) {
  const comment = `In lib/${layer}, imports point down this list only: ${order.join(" > ")} > the files beside them.`;
  const within = (names) => `^lib/${layer}/(${names.join("|")})/`;
  return [
    ...order
      .slice(1)
      .map((name, above) =>
        forbid(
          `${layer}-${name}-imports-down`,
          { path: within([name]) },
          { path: within(order.slice(0, above + 1)) },
          comment,
        ),
      ),
    forbid(`${layer}-base-imports-down`, { path: `^lib/${layer}/[^/]+$` }, { path: within(order) }, comment),
    forbid(`${layer}-subfolder-has-a-place`, { path: `^lib/${layer}/[^/]+/`, pathNot: [within(order)] }, {}, comment),
  ];
}

export default {
  forbidden: [
    ...layerRules,
    ...Object.entries(SUBFOLDERS).flatMap(([layer, order]) => subfolderRules(layer, order)),
    forbid(
      "every-folder-has-a-layer",
      { path: "^lib/[^/]+/", pathNot: LAYERS.map(([folder]) => `^lib/${folder}/`) },
      {},
      "Put this file in one of the layers, or give its folder a place in .dependency-cruiser.mjs.",
    ),
    forbid(
      "pure-stays-pure",
      { path: PURE },
      {
        path: [
          packages("react", "react-dom", "next", "sharp", "@prisma", "@libsql", "libsql", "pg"),
          "^(node:)?(fs|child_process|worker_threads|net|https?)(/|$)",
        ],
      },
      "This folder runs anywhere. Files belong in lib/folder, queries in lib/db, pixels in lib/images, React in components.",
    ),
    forbid(
      "sharp-in-images",
      { pathNot: ["^lib/images/"] },
      { path: packages("sharp") },
      "Only lib/images calls sharp. Add a function there.",
    ),
    forbid(
      "components-use-the-client",
      { path: "^components/" },
      { path: "^(app|lib)/", pathNot: [CLIENT, PURE] },
      "Components import only lib/api/client and the pure folders. Re-export a response's type from lib/api/client.",
    ),
    forbid(
      "client-runs-in-the-browser",
      { path: CLIENT },
      { path: "^lib/", pathNot: [CLIENT, PURE, "^lib/api/schemas/"] },
      "lib/api/client is bundled for the browser. Reach the server through a route.",
    ),
    forbid(
      "client-takes-only-types",
      { path: CLIENT },
      { path: "^lib/api/schemas/", dependencyTypesNot: ["type-only", "type-import"] },
      "The server checks the schemas. The browser needs only their types: use `import type` or `export type`.",
    ),
    forbid(
      "next-bundles-no-server",
      { path: "^app/" },
      { path: packages("sharp", "@prisma", "libsql", "pg"), reachable: true },
      "The API is compiled outside Next. Reach it through globalThis, and declare its type where it is used.",
    ),
    forbid(
      "only-serve-loads-next",
      { path: "^lib/", pathNot: ["^lib/cli/serve[./-]", PAGES] },
      { path: [packages("next"), PAGES] },
      "Next is slow to load, and only `serve` needs it. Load it in lib/runtime/pages.ts, which only lib/cli/serve.ts imports.",
    ),
    forbid(
      "library-stays-light",
      { path: "^lib/index\\.ts$" },
      { path: packages("next", "react", "sharp", "@prisma"), reachable: true },
      "Importing the package must not load Next, Prisma or sharp. Export from the pure folders.",
    ),
    forbid("no-test-code", {}, { path: EXEMPT }, "Tests, their support and the build scripts are not shipped."),
    forbid("no-cycles", {}, { circular: true }, "Move what both files need into a third."),
  ],
  options: {
    tsConfig: { fileName: "tsconfig.json" },
    tsPreCompilationDeps: true,
    doNotFollow: { path: ["node_modules", "^lib/db/generated/"] },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "require", "node", "default"] },
    skipAnalysisNotInRules: true,
  },
};
