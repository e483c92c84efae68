import { isUnder } from "../../contract/batch-name.ts";
import { inNameOrder } from "../../contract/wording/name-order.ts";
import { comparedTag, leaderboard, type Leaderboard } from "../../leaderboard/leaderboard.ts";
import { pairsBetween, promptRow, type Scores } from "../../leaderboard/pictures.ts";
import { select, type Grouping, type Selection } from "../../leaderboard/selection.ts";
import { tagChoices, type TagChoice } from "../../leaderboard/tag-choices.ts";
import type { LeftOut } from "../../standing/study-tally.ts";
import type { Context } from "../context.ts";
import { studyGoals } from "../study-goals.ts";
import { imageUrl } from "../urls.ts";
import { openStudy, type ListedBatch } from "./served-study.ts";
import { entryOf, type StudyEntry } from "./study-goal.ts";

type StudyQuery = Grouping & { folder?: string };

interface Paged {
  offset: number;
  limit: number;
}

interface Picture {
  sha256: string;
  url: string;
}

type Prompt = Pick<ListedBatch, "id" | "name" | "brief">;

const promptOf = ({ id, name, brief }: ListedBatch): Prompt => ({ id, name, brief });

function pictureOf({ id, images }: ListedBatch, image: number): Picture {
  const { sha256 } = images[image]!;
  return { sha256, url: imageUrl(id, sha256) };
}

export async function viewLeaderboard(
  context: Context,
  query: StudyQuery,
): Promise<Leaderboard & { folder: string; leftOut: LeftOut[]; goal: StudyEntry | null }> {
  const study = await openStudy(context, query.folder);
  const { folder, batches, leftOut } = study;
  const goal = (await studyGoals(context)).get(folder);
  const board = leaderboard(batches, query);
  const known = board.by === goal?.by && !query.where?.length ? board : undefined;
  return { folder, ...board, leftOut, goal: goal ? entryOf(study, goal, known) : null };
}

/** What a leaderboard can be asked for: the folders that hold batches, and the tags under one of them. */
export async function viewChoices(context: Context, typed?: string): Promise<{ folders: string[]; tags: TagChoice[] }> {
  const { batches } = await openStudy(context);
  const folders = new Set<string>();
  for (const { name } of batches) {
    for (let end = name.indexOf("/"); end > 0; end = name.indexOf("/", end + 1)) folders.add(name.slice(0, end));
  }
  const under = batches.filter(({ name }) => isUnder(typed ?? "", name));
  return { folders: [...folders].sort(inNameOrder), tags: tagChoices(under) };
}

async function selectionFor(context: Context, query: StudyQuery): Promise<Selection<ListedBatch>> {
  const { batches } = await openStudy(context, query.folder);
  return select(batches, { ...query, by: comparedTag(batches, query) });
}

interface GridView {
  total: number;
  prompts: (Prompt & { cells: ({ source: string; images: Picture[]; count: number } & Scores)[] })[];
}

/** A cell shows this many of a source's images on one prompt. */
const PICTURES_PER_CELL = 4;

export async function viewGrid(context: Context, query: StudyQuery & Paged): Promise<GridView> {
  const { sources, batches } = await selectionFor(context, query);
  const prompts = batches.slice(query.offset, query.offset + query.limit).map((selected) => ({
    ...promptOf(selected.batch),
    cells: promptRow(selected).map(({ source, images, ...scores }) => ({
      source: sources[source]!,
      images: images.slice(0, PICTURES_PER_CELL).map((image) => pictureOf(selected.batch, image)),
      count: images.length,
      ...scores,
    })),
  }));
  return { total: batches.length, prompts };
}

interface PairsView {
  total: number;
  pairs: ({ prompt: Prompt; source: Picture; rival: Picture } & Scores)[];
}

export async function viewPairsBetween(
  context: Context,
  query: StudyQuery & Paged & { source: string; rival: string },
): Promise<PairsView> {
  const found = pairsBetween(await selectionFor(context, query), query.source, query.rival);
  const pairs = found.slice(query.offset, query.offset + query.limit).map(({ batch, a, b, ...scores }) => {
    return { prompt: promptOf(batch), source: pictureOf(batch, a), rival: pictureOf(batch, b), ...scores };
  });
  return { total: found.length, pairs };
}
