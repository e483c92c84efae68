import * as z from "zod";
import {
  COLUMNS,
  LAYOUT_NAMES,
  MEANINGS,
  parseMappings,
  REMEDIES,
  ROLES,
  WINNER_MEANINGS,
  type Role,
} from "../../contract/import-mapping.ts";
import { folderSchema } from "./folder.ts";

const name = z.string().min(1).max(200);
const list = z.string().min(1).max(4000);

const columnsSchema = z.object(
  Object.fromEntries(
    ROLES.map((role) => [role, name.optional().describe(`The column with ${COLUMNS[role].holds}`)]),
  ) as Record<Role, z.ZodOptional<z.ZodString>>,
);

const readingSchema = z.strictObject({
  votes: z.stringbool().optional().describe("Rows are people's votes, not a judge's looks"),
  bothOrders: z.stringbool().optional().describe("A judge's row is already the outcome of both orders"),
  ...columnsSchema.shape,
  winnerIs: z.enum(WINNER_MEANINGS).optional().describe("For a winner such as `1` that is also an image's name"),
  map: list
    .refine(
      (text) => parseMappings(text) !== null,
      `must be like 1=left,0=right, with meanings among ${MEANINGS.join(", ")}`,
    )
    .transform((text) => parseMappings(text)!)
    .optional()
    .describe("What the winner's values mean, as in `1=left,0=right`"),
  root: list
    .transform((text) => text.split("|").map((root) => root.trim()))
    .optional()
    .describe("What the file's paths call the folder of the images; several with `|` between them"),
  judge: name.optional().describe("Who chose, where the file does not say"),
  encoding: name.optional().describe("By default UTF-8, or what a byte-order mark says"),
});

export const importQuerySchema = readingSchema.extend({
  oneBatch: z.stringbool().optional().describe("Rows about several prompts are meant for this one batch"),
});

const columnList = list.transform((text) => text.split(","));

export const studyImportQuerySchema = readingSchema.extend({
  folder: folderSchema.default("").describe("The study's folder under the served directory. It need not exist"),
  group: columnList.describe("The columns that tell one prompt from another, with commas between them"),
  images: folderSchema
    .optional()
    .describe("The folder under the served directory that has the images, if not the study's"),
  tag: columnList.optional().describe("Columns that become the batches' tags, as `category` does"),
});

/** A page does not know the columns before its first preview. */
export const studyPreviewQuerySchema = studyImportQuerySchema.partial({ group: true });

export const importBodies = {
  "text/csv": z.file().describe("A table whose header names the left image, the right image and the winner"),
  "application/x-ndjson": z.file().describe("One comparison a line, as an object with the same columns"),
  "application/json": z.array(z.looseObject({})).describe("A list of such objects, or a Label Studio export"),
};

export const importResultSchema = z.object({
  rows: z.int().describe("The file's rows, skipped ones included"),
  skipped: z.int(),
  added: z.object({ pairs: z.int(), looks: z.int(), rulings: z.int() }),
  newVotes: z.int().describe("The single votes that were not recorded before"),
  changedRanking: z.int().describe("The looks that gave a pair its first result, or another"),
  keptAside: z.int().describe("The new looks that the ranking does not count. They are in `other-looks.jsonl`"),
  keptAsideBecause: z.object({
    decided: z.int().describe("The pair is already decided"),
    oneOrder: z.int().describe("Their judge has seen the pair in one order only"),
    noWinner: z.int().describe("Their judge does not pick the same winner in both orders"),
    cannotSettle: z.int().describe("With the earlier looks, the pair would not read as their judge means it"),
  }),
  overridden: z.int().describe("The new rulings that lie under a lead's"),
  abstained: z.int().describe("Of the file's pairs, those that now need people"),
  waiting: z.int().describe("Of the file's pairs, those with a look in one order only"),
  warnings: z.array(z.string()),
});

export const studyImportResultSchema = importResultSchema.extend({
  batches: z.int().describe("The batches that the file's rows went to"),
  newBatches: z.int(),
  newImages: z.int(),
  missing: z
    .array(z.object({ batch: z.string(), source: z.string(), cause: z.string().optional() }))
    .describe("The sources with no image for a prompt. Their rows are skipped"),
});

export const importPreviewSchema = z.object({
  encoding: z.string(),
  outline: z
    .object({
      form: z.enum(["table", "json", "label-studio", "list"]),
      separator: z.string().optional(),
      headerLine: z.int().optional(),
      names: z.array(z.string()).describe("The file's columns"),
      sample: z.array(z.array(z.string())).describe("Its first rows"),
      questions: z.array(z.string()).optional().describe("A Label Studio export's Pairwise tags"),
    })
    .nullable(),
  read: z
    .object({
      layout: z.enum(LAYOUT_NAMES),
      columns: z.partialRecord(z.enum(ROLES), z.string().optional()).describe("The column that plays each part"),
      comparisons: z.int(),
      winners: z.array(
        z.object({
          value: z.string().nullable().describe("Null for all the rows whose winner is an image's name"),
          rows: z.int(),
          meaning: z.enum([...MEANINGS, "split", "name", "unknown", "ambiguous"]),
        }),
      ),
    })
    .nullable(),
  result: importResultSchema.nullable().describe("What the import would answer"),
  problem: z
    .object({
      message: z.string().describe("The refusal that the import would give"),
      cause: z.string(),
      remedy: z.enum(REMEDIES).nullable().describe("The kind of setting that would mend it"),
    })
    .nullable(),
});

export const studyPreviewSchema = importPreviewSchema.extend({ result: studyImportResultSchema.nullable() });

export type ImportQuery = z.input<typeof importQuerySchema> & Partial<z.input<typeof studyImportQuerySchema>>;
export type ImportResult = z.infer<typeof importResultSchema> & Partial<z.infer<typeof studyImportResultSchema>>;
export type ImportPreview = Omit<z.infer<typeof importPreviewSchema>, "result"> & { result: ImportResult | null };
