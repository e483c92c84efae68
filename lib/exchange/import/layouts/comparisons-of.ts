import type { ColumnNames, Role } from "../../../contract/import-mapping.ts";
import { count } from "../../../contract/wording/count.ts";
import { cellAt, cellReader, detailsAt, namedRoles, namesAt, noSuchColumn } from "../columns.ts";
import { quoted, refuseFaults, refuseTooManyRows, type Comparison, type Reading } from "../comparison.ts";
import { NO_ANSWER, numberIn } from "../winner-words.ts";
import { listIn, pairsOf, placesIn, type Ranked } from "./ranked.ts";
import type { PlacedRow, Sheet } from "./sheet.ts";

/** Null unless it is a whole number. "1.000" and "1,000" are a thousand in one country and one in another. */
function countIn(cell: string): number | null {
  if (NO_ANSWER.test(cell)) return 0;
  const number = /[.,]\d{3}$/.test(cell) ? null : numberIn(cell);
  return number !== null && Number.isInteger(number) && number >= 0 ? number : null;
}

/** Turns rows into comparisons, each by its layout. */
class Expansion {
  readonly comparisons: Comparison[] = [];
  readonly skipped: Reading["skipped"] = [];
  readonly faults: string[] = [];
  /** Of a table with an image a row: the ranking of each voter and prompt. */
  readonly #rankings = new Map<string, Ranked[]>();

  constructor(private readonly groupOf: (row: PlacedRow) => string[]) {}

  add(row: PlacedRow): void {
    const cell = (role: Role): string => cellAt(row, row.places.of[role]);
    const about = { where: row.where, by: cell("voter"), details: detailsAt(row.places, row) };
    const sides = { ...about, left: cell("left"), right: cell("right") };
    const times = row.places.of.count === undefined ? undefined : cell("count");
    switch (row.places.layout) {
      case "sides":
        return this.#repeat([[{ ...sides, winner: cell("winner") }, times]]);
      case "winner-loser":
        if (cell("winner") + cell("loser") === "") return this.#skip(row, "no answer");
        return this.#repeat([[{ ...about, left: cell("winner"), right: cell("loser"), winner: "left" }, times]]);
      case "counts":
        return this.#repeat([
          [{ ...sides, winner: "left" }, cell("leftWins")],
          [{ ...sides, winner: "right" }, cell("rightWins")],
          [{ ...sides, winner: "tie" }, cell("ties")],
        ]);
      case "ranking":
        return this.#addRanking(
          row,
          placesIn(cell("ranking")).flatMap((names, rank) => names.map((name) => ({ ...about, name, rank }))),
        );
      case "ranks": {
        const [names, ranks] = [listIn(cell("image")), listIn(cell("rank"))];
        if (!names || !ranks) {
          const key = JSON.stringify([about.by, cell("prompt"), ...this.groupOf(row)]);
          if (!this.#rankings.has(key)) this.#rankings.set(key, []);
          return void this.#rankings.get(key)!.push(...this.#ranked(about, cell("image"), cell("rank")));
        }
        if (names.length !== ranks.length)
          return void this.faults.push(
            `${row.where}: it has ${count(names.length, "image")} and ${count(ranks.length, "rank")}`,
          );
        return this.#addRanking(
          row,
          names.flatMap((name, place) => this.#ranked(about, String(name), String(ranks[place]))),
        );
      }
    }
  }

  finish(): void {
    for (const ranking of this.#rankings.values()) if (ranking[0]) this.#addRanking(ranking[0], ranking);
  }

  #skip({ where }: { where: string }, cause: string): void {
    this.skipped.push({ where, cause });
  }

  #ranked(about: Omit<Ranked, "name" | "rank">, name: string, cell: string): Ranked[] {
    const rank = numberIn(cell.replace(/^#|(st|nd|rd|th)$/i, ""));
    if (rank !== null) return [{ ...about, name, rank }];
    if (NO_ANSWER.test(cell)) this.#skip(about, "no answer");
    else this.faults.push(`${about.where}: the rank ${quoted(cell)} is no number`);
    return [];
  }

  #addRanking(row: { where: string }, ranking: readonly Ranked[]): void {
    if (ranking.length < 2) return this.#skip(row, "a ranking of fewer than two images");
    const seen = new Set<string>();
    const again = ranking.find(({ name }) => seen.size === seen.add(name).size);
    if (again) return void this.faults.push(`${again.where}: ${quoted(again.name)} is in one ranking twice`);
    for (const comparison of pairsOf(ranking, this.comparisons.length)) this.comparisons.push(comparison);
  }

  /** Each comparison as often as its cell says, or once if it has none. */
  #repeat(results: [Comparison, string | undefined][]): void {
    const before = this.comparisons.length + this.faults.length;
    for (const [comparison, cell] of results) {
      const times = cell === undefined ? 1 : countIn(cell);
      if (times === null) {
        this.faults.push(`${comparison.where}: the count ${quoted(cell!)} is no plain whole number`);
        continue;
      }
      refuseTooManyRows(this.comparisons.length + times, "comparisons");
      const each: Comparison = cell === undefined ? comparison : { ...comparison, isCounted: true };
      for (let made = 0; made < times; made++) this.comparisons.push(each);
    }
    if (this.comparisons.length + this.faults.length === before) this.#skip(results[0]![0], "no answer");
  }
}

/** Rows that differ in a column of `group` are never parts of one ranking. */
export function comparisonsOf(sheet: Sheet, given: ColumnNames, group: readonly string[]): Reading {
  const { names, places, rows } = sheet;
  const absent = namedRoles(given).find((role) => places.of[role] === undefined);
  if (absent) throw noSuchColumn(given[absent]!, names, "columns");
  const readers = group.map((column) => cellReader(column));
  const expansion = new Expansion((row) => readers.map((read) => read(row)));
  for (const row of rows) expansion.add(row);
  expansion.finish();
  refuseFaults(expansion.faults);
  return {
    layout: places.layout,
    columns: namesAt(names, places),
    comparisons: expansion.comparisons,
    skipped: [...sheet.skipped, ...expansion.skipped],
    names,
    rows: new Map(rows.map((row) => [row.where, row])),
  };
}
