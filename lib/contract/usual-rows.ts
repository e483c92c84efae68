import type { MatchRow, PairRow } from "./rows.ts";
import { CONFIDENCES } from "./rubric.ts";

// Nearly every row is just as a judge writes it. These checks pass only rows that the schemas in rows.ts would pass
// unchanged, at a fraction of the cost and without loading zod. They refuse nothing: the schemas judge all the rest.

type Fields = Record<string, unknown>;

function hasFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isText(value: unknown): value is string {
  return typeof value === "string";
}

function isImageRef(value: unknown): boolean {
  return hasFields(value) && isText(value.file) && isText(value.sha256) && /^\w{64}$/.test(value.sha256);
}

function isShown(value: unknown, first: string, second: string): boolean {
  return Array.isArray(value) && value.length === 2 && value[0] === first && value[1] === second;
}

export function isUsualPair(row: unknown): row is PairRow {
  if (!hasFields(row)) return false;
  const { pair, a, b, orders, images, at } = row;
  return (
    isText(pair) &&
    pair !== "" &&
    isImageRef(a) &&
    isImageRef(b) &&
    hasFields(orders) &&
    isShown(orders["1"], "a", "b") &&
    isShown(orders["2"], "b", "a") &&
    (images == null || (hasFields(images) && isText(images["1"]) && isText(images["2"]))) &&
    (at == null || isText(at))
  );
}

export function isUsualLook(row: unknown): row is MatchRow {
  if (!hasFields(row)) return false;
  const { pair, order, pick, winner, winner_sha256, confidence, criteria, judge, at, review } = row;
  return (
    isText(pair) &&
    pair !== "" &&
    (order === "1" || order === "2") &&
    (pick === "1" || pick === "2" || pick === "tie") &&
    (winner === "a" || winner === "b" || winner === null) &&
    (winner_sha256 == null || isText(winner_sha256)) &&
    (confidence == null || (CONFIDENCES as readonly unknown[]).includes(confidence)) &&
    (criteria == null || (Array.isArray(criteria) && criteria.every(isText))) &&
    (judge == null || isText(judge)) &&
    (at == null || isText(at)) &&
    (row.reason === undefined || isText(row.reason)) &&
    row.prompt_version === undefined &&
    row.tokens === undefined &&
    row.stands_for === undefined &&
    review === undefined
  );
}
