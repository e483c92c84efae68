import { batchTags, type Tags } from "../../contract/tags.ts";
import { isObject, itemsOf, objectsIn, textIn, type JsonObject } from "../../contract/verdict.ts";
import { imageTags, type Tagged } from "../../folder/tags/image-tags.ts";
import { viewGame, type GameView } from "../../ranking/game-view.ts";
import type { RankRow } from "../../ranking/report.ts";
import type { Context } from "../context.ts";
import type { ServedBatch } from "../served-batch.ts";
import { assertImageOf, sizeOf, type Size } from "../served-image.ts";
import { judgeRanks } from "./judge-ranks.ts";
import { rankedImage, rankedImageAt, type RankedImage } from "./ranked-image.ts";

interface FitView {
  verdict: string;
  hardFails: string[];
  checks: { check: string; pass: boolean | null; region: string }[];
}

interface FixView {
  channel: string;
  fix: string;
  prompt: { model: string; text: string; diff: string } | null;
}

interface ImageView extends RankedImage, Tagged {
  id: string | null;
  batchTags: Tags;
  size: Size | null;
  retired: boolean;
  standing: (Pick<RankRow, "strength" | "wins" | "losses" | "ties"> & { of: number; judgeRank: number }) | null;
  above: RankedImage | null;
  below: RankedImage | null;
  games: (GameView & { opponent: RankedImage })[];
  fit: FitView[];
  fixes: FixView[];
  caveat?: string;
}

/** A judge may write anything where text belongs, such as a box for a region. */
function asText(value: unknown): string {
  return textIn(value ?? "", JSON.stringify(value));
}

function viewFit({ verdict, hard_fails: hardFails, checks }: JsonObject): FitView {
  return {
    verdict: asText(verdict),
    hardFails: [hardFails ?? []].flat().map(asText),
    checks: objectsIn(checks).map(({ check, pass, region }) => ({
      check: asText(check),
      pass: typeof pass === "boolean" ? pass : null,
      region: asText(region),
    })),
  };
}

function viewFix({ channel, fix, prompt }: JsonObject): FixView {
  return {
    channel: asText(channel),
    fix: asText(fix),
    prompt: isObject(prompt)
      ? { model: asText(prompt.model), text: asText(prompt.text), diff: asText(prompt.diff) }
      : null,
  };
}

/** One image with its games, best-ranked opponent first, and what verdict.json says of it. */
export async function viewImage(context: Context, batch: ServedBatch, sha256: string): Promise<ImageView> {
  await assertImageOf(batch, sha256);
  const [snapshot, judged] = await Promise.all([batch.snapshot(), judgeRanks(context, batch)]);
  const { verdict, locations, report, ranked } = snapshot;
  const image = rankedImage(batch, snapshot, sha256);
  const row = report.ranking[(image.rank ?? 0) - 1];
  const neighbour = (step: number): RankedImage | null => {
    const number = row && ranked.standings.order[row.rank - 1 + step];
    return number === undefined ? null : rankedImageAt(batch, snapshot, number);
  };

  const games: ImageView["games"] = [];
  for (const pair of batch.ledger.pairs.values()) {
    const other = pair.a.sha256 === sha256 ? pair.b : pair.b.sha256 === sha256 ? pair.a : null;
    if (!other || batch.journal.retired.has(other.sha256)) continue;
    games.push({ ...viewGame(pair, sha256), opponent: rankedImage(batch, snapshot, other.sha256) });
  }
  const items = itemsOf(verdict).filter((item) => (item.sha256 ?? locations.hashes.get(item.file)) === sha256);
  const isOwn = (entry: JsonObject): boolean => items.some(({ id }) => id === entry.id);
  return {
    ...image,
    ...(await imageTags(snapshot, [image])).get(sha256)!,
    batchTags: batchTags(verdict),
    id: items[0]?.id ?? null,
    size: await sizeOf(batch, sha256),
    retired: batch.journal.retired.has(sha256),
    standing: row
      ? {
          strength: row.strength,
          wins: row.wins,
          losses: row.losses,
          ties: row.ties,
          of: report.ranking.length,
          judgeRank: judged?.get(sha256) ?? row.rank,
        }
      : null,
    above: neighbour(-1),
    below: neighbour(1),
    games: games.sort((x, y) => (x.opponent.rank ?? 0) - (y.opponent.rank ?? 0)),
    fit: objectsIn(verdict.fit).filter(isOwn).map(viewFit),
    fixes: objectsIn(verdict.fixes).filter(isOwn).map(viewFix),
    caveat: report.caveat,
  };
}
