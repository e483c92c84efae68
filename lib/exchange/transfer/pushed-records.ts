import path from "node:path";
import { groupBy } from "../../agreement/group-by.ts";
import { modelOf } from "../../agreement/judge-looks.ts";
import { mayFollow } from "../../agreement/place-looks.ts";
import { errorMessage } from "../../contract/error.ts";
import type { ImageRef, MatchRow } from "../../contract/rows.ts";
import { localTime } from "../../contract/time.ts";
import { parseForEditing, parseVerdict } from "../../contract/verdict-text.ts";
import { isObject, itemsOf, objectsIn, type JsonObject } from "../../contract/verdict.ts";
import type { Batch } from "../../folder/batch/batch.ts";
import { withJudgeFinished } from "../../folder/creating/finish-verdict.ts";
import { refusedUpload } from "../../folder/creating/staging.ts";
import { MATCHES, OTHER_LOOKS, PAIRS, VERDICT } from "../../folder/disk/work-files.ts";
import { definedOnly } from "../../folder/projection/amend.ts";
import { staysInside } from "../../folder/results/bundle-contents.ts";
import { writeVerdict } from "../../folder/results/save-verdict.ts";
import { listedReferences } from "../../folder/search/references.ts";
import { judgeFinished } from "../../folder/snapshot/review-key.ts";
import type { Snapshot } from "../../folder/snapshot/snapshot.ts";
import { appendRecordLines, linesIn, recordLines } from "../../folder/transfer/record-text.ts";
import { rowOf } from "../../ranking/ledger.ts";
import { comparePairs, matchIn, rowsBeyond } from "./merge-rows.ts";
import { mergeVerdicts, sayTheSame } from "./merge-verdicts.ts";

/** What a push would add to a batch's records. */
interface Additions {
  pairs: string[];
  looks: string[];
  otherLooks: string[];
  changesVerdict: boolean;
}

type Look = { line: string; row: MatchRow };

function looksIn(lines: readonly string[]): Look[] {
  return lines.flatMap((line) => {
    const row = matchIn(line);
    return row && !row.review ? { line, row } : [];
  });
}

function figuresOf(rows: readonly JsonObject[]): string {
  return rows.map(({ file, strength, wins, losses, ties }) => [file, strength, wins, losses, ties]).join(";");
}

/** The judge's side of a pushed work folder. People's rows and the `review` key are left out. */
export class PushedRecords {
  readonly #verdict: JsonObject;
  readonly #hashes: ReadonlyMap<string, string>;

  /** `texts` is by the name of the record. */
  constructor(
    private readonly texts: ReadonlyMap<string, string>,
    files: readonly ImageRef[],
  ) {
    this.#hashes = new Map(files.map(({ file, sha256 }) => [file, sha256]));
    try {
      this.#verdict = parseVerdict(texts.get(VERDICT) ?? "");
    } catch (error) {
      throw refusedUpload(errorMessage(error));
    }
    const named = [...itemsOf(this.#verdict), ...listedReferences(this.#verdict)];
    const outside = named.find(({ file }) => !staysInside(path.posix.normalize(file)));
    if (outside) throw refusedUpload(`${VERDICT} names ${outside.file}, which is not in the batch's folder`);
  }

  async additionsTo(batch: Batch): Promise<Additions> {
    const given = (name: string): string[] => linesIn(this.texts.get(name) ?? "");
    const { lacking, turn } = comparePairs(batch.ledger, recordLines(batch, PAIRS), given(PAIRS));
    const [matches, others] = [recordLines(batch, MATCHES), recordLines(batch, OTHER_LOOKS)];
    const pushed = given(MATCHES).map(turn);
    const fresh = looksIn(rowsBeyond(pushed, [...matches, ...others]));
    const aside = this.#outvoted(batch, fresh, looksIn(rowsBeyond(matches, pushed)));
    const snapshot = await batch.snapshot();
    const merged = this.#merged(snapshot, snapshot.onDisk, this.#verdict);
    return {
      pairs: lacking,
      looks: fresh.filter((look) => !aside.has(look)).map(({ line }) => line),
      otherLooks: [...looksIn(rowsBeyond(given(OTHER_LOOKS).map(turn), others)), ...aside].map(({ line }) => line),
      changesVerdict:
        !snapshot.onDisk || this.#hasNewRanking(snapshot) || !sayTheSame(snapshot, merged, snapshot.stored),
    };
  }

  /** Call it in a write, once the images are in place. */
  async addTo(batch: Batch, { pairs, looks, otherLooks, changesVerdict }: Additions): Promise<void> {
    await appendRecordLines(batch, { [PAIRS]: pairs, [OTHER_LOOKS]: otherLooks, [MATCHES]: looks });
    const editable = parseForEditing(this.texts.get(VERDICT)!);
    if (changesVerdict) {
      await batch.verdictFile.edit(async () => ({
        ...this.#merged(await batch.snapshot(), batch.verdictFile.readForEditing(), editable),
        updated: localTime(),
      }));
      await batch.catchUp();
    }
    await writeVerdict(batch);
  }

  /** The looks at pairs where the server has another judge's, and which the rule for several judges keeps aside. */
  #outvoted({ ledger, verdict }: Batch, fresh: readonly Look[], serversOwn: readonly Look[]): Set<Look> {
    const own = groupBy(serversOwn, ({ row }) => row.pair);
    const judgeOf = ({ row }: Look): string | null => row.judge ?? modelOf(this.#verdict);
    const groups = groupBy(fresh, (look) => `${look.row.pair} ${judgeOf(look)}`).values();
    const refused = [...groups].filter((looks) => {
      const pair = ledger.pairs.get(looks[0]!.row.pair);
      const isLater =
        pair && own.get(pair.pair)?.some(({ row }) => (row.judge ?? modelOf(verdict)) !== judgeOf(looks[0]!));
      return (
        isLater &&
        !mayFollow(
          pair,
          looks.map(({ row }) => rowOf(pair, row)),
        )
      );
    });
    return new Set(refused.flat());
  }

  /** Without pairs, the verdict's ranking is the judge's work. One that was pulled has people's rulings in it. */
  #hasNewRanking({ revision, verdict }: Snapshot): boolean {
    const pushed = objectsIn(this.#verdict.ranking);
    if (pushed.length === 0 || (revision.hasRanking && !revision.summary)) return false;
    return ![revision.summary?.rows ?? [], objectsIn(verdict.ranking)].map(figuresOf).includes(figuresOf(pushed));
  }

  #merged(snapshot: Snapshot, stored: JsonObject | null, pushed: JsonObject): JsonObject {
    const { locations, revision } = snapshot;
    // A pull lists a reference that it had to fetch, under a name of its own.
    const files = new Map<unknown, string>(locations.references.map(({ sha256, file }) => [sha256, file]));
    const isElsewhere = (row: unknown): boolean => isObject(row) && (files.get(row.sha256) ?? row.file) !== row.file;
    const references = Array.isArray(pushed.references)
      ? pushed.references.filter((row) => !isElsewhere(row))
      : undefined;
    const other = { verdict: { ...pushed, references }, hashes: this.#hashes };
    const merged = stored
      ? mergeVerdicts({ verdict: stored, hashes: locations.hashes }, other, true)
      : { ...pushed, review: undefined };
    const ranking = this.#hasNewRanking(snapshot) && { ranking: pushed.ranking, abstained: pushed.abstained };
    const verdict = definedOnly({ ...merged, ...ranking, ...(!revision.reviewed && { status: "draft" }) });
    return judgeFinished(this.#verdict) ? withJudgeFinished(verdict, revision.reviewed) : verdict;
  }
}
