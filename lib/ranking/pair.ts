import type { Confidence, ImageRef, MatchRow, Order, PairRow, ReviewMark, Side } from "../contract/rows.ts";
import { outcomeOfLooks, resolveLooks, type Outcome } from "./outcome.ts";

/** An image of the ledger. `file` is the last name that pairs.jsonl gave it. */
export interface Image extends ImageRef {
  readonly index: number;
}

/** What is kept of a row of matches.jsonl. */
export interface Row extends Pick<MatchRow, "reason" | "prompt_version" | "tokens"> {
  order: Order;
  winner: Side | null;
  confidence: Confidence | null;
  criteria: string[] | null;
  judge: string | null;
  at: string | null;
  /** How many looks it is the majority of, if it is no look itself. */
  standsFor?: number;
  review: ReviewMark | undefined;
}

export interface Ruling extends Row {
  review: ReviewMark;
}

const NO_RULINGS: readonly Ruling[] = [];

function isPeoples(row: Row): row is Ruling {
  return row.review !== undefined;
}

/** A pair with everything said about it. */
export class Pair {
  /** Looks and people's rows in the order of the file, without restatements. */
  readonly rows: Row[] = [];
  /** The rulings that nobody took back, oldest first: undoing one uncovers the one beneath. */
  rulings: readonly Ruling[] = NO_RULINGS;
  /** The last `rule` row, unless it was withdrawn. */
  ruling: Ruling | null = null;
  #judged: Outcome | null = null;
  #reason: string | null = null;

  constructor(
    readonly pair: string,
    readonly a: Image,
    readonly b: Image,
    readonly orders: PairRow["orders"],
    /** Where pairs.jsonl says that the composites are. */
    readonly images: PairRow["images"],
  ) {}

  get looks(): Row[] {
    return this.rows.filter((row) => !isPeoples(row));
  }

  get peoplesRows(): Ruling[] {
    return this.rows.filter(isPeoples);
  }

  /** The outcome by the judge's looks alone. */
  get judged(): Outcome {
    return (this.#judged ??= outcomeOfLooks(this.looks));
  }

  /** The standing outcome. */
  get outcome(): Outcome {
    return this.ruling ? (this.ruling.winner ?? "tie") : this.judged;
  }

  /** The contract's `reason`, for an abstained pair. */
  get reason(): string {
    if (this.#reason) return this.#reason;
    const resolved = resolveLooks(this.looks);
    return (this.#reason = (resolved.status === "tie" && resolved.flag) || "tie");
  }

  add(row: Row): void {
    this.rows.push(row);
    if (!isPeoples(row)) {
      this.#judged = this.#reason = null;
      return;
    }
    const { action, retracts } = row.review;
    this.ruling = action === "rule" ? row : null;
    if (retracts) this.rulings = this.rulings.filter(({ review }) => !retracts.includes(review.id ?? ""));
    else this.rulings = action === "rule" ? [...this.rulings, row] : NO_RULINGS;
  }
}

/** A pair that is known only from a verdict's `abstained`. It has no looks. */
export class AbstainedPair extends Pair {
  constructor(
    pair: string,
    a: Image,
    b: Image,
    private readonly listedReason: string,
  ) {
    super(pair, a, b, undefined, undefined);
  }

  override get judged(): Outcome {
    return "abstained";
  }

  override get reason(): string {
    return this.listedReason;
  }
}
