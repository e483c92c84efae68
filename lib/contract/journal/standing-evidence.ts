import { checkKey } from "../faults.ts";
import type { EvidenceEntry, EvidenceOf } from "./evidence-entries.ts";

/** What people say of one image. Checks and faults go by `checkKey`, ratings by criterion. */
export class ImageEvidence {
  readonly checks = new Map<string, EvidenceOf<"check">>();
  readonly faults = new Map<string, EvidenceOf<"fault">>();
  readonly ratings = new Map<string, EvidenceOf<"rating">>();
  fit: EvidenceOf<"fit"> | null = null;

  answer(entry: EvidenceOf<"check">): void {
    const key = checkKey(entry.check);
    const failsAnew = entry.pass === false && this.checks.get(key)?.pass !== false;
    // Whoever said that the image fits did not know of this.
    if (failsAnew && this.fit?.verdict !== "DOES NOT FIT") this.fit = null;
    this.checks.set(key, entry);
  }
}

/** The evidence that stands after the entries of review.jsonl, read in order. */
export class StandingEvidence {
  /** By hash. */
  readonly images = new Map<string, ImageEvidence>();
  /** By key, as are the fixes. */
  readonly findings = new Map<string, EvidenceOf<"finding">>();
  readonly fixes = new Map<string, EvidenceOf<"fix">>();
  readonly removedFixes = new Map<string, EvidenceOf<"fix-removed">>();
  composition: EvidenceOf<"composition"> | null = null;
  score: EvidenceOf<"score"> | null = null;

  add(entry: EvidenceEntry): void {
    switch (entry.type) {
      case "check":
        this.#of(entry).answer(entry);
        break;
      case "check-withdrawn":
        this.#of(entry).checks.delete(checkKey(entry.check));
        break;
      case "fault":
        this.#of(entry).faults.set(checkKey(entry.check), entry);
        break;
      case "fault-withdrawn":
        this.#of(entry).faults.delete(checkKey(entry.check));
        break;
      case "fit":
      case "fit-withdrawn":
        this.#of(entry).fit = entry.type === "fit" ? entry : null;
        break;
      case "rating":
        this.#of(entry).ratings.set(entry.criterion, entry);
        break;
      case "rating-withdrawn":
        this.#of(entry).ratings.delete(entry.criterion);
        break;
      case "finding":
        this.findings.set(entry.key, entry);
        break;
      case "finding-withdrawn":
        this.findings.delete(entry.key);
        break;
      case "fix":
        this.fixes.set(entry.key, entry);
        break;
      case "fix-removed":
        this.fixes.delete(entry.key);
        this.removedFixes.set(entry.key, entry);
        break;
      case "composition":
        this.composition = entry;
        break;
      case "composition-withdrawn":
        this.composition = null;
        break;
      case "score":
        this.score = entry;
        break;
      case "score-withdrawn":
        this.score = null;
        break;
    }
  }

  #of({ image }: { image: string }): ImageEvidence {
    if (!this.images.has(image)) this.images.set(image, new ImageEvidence());
    return this.images.get(image)!;
  }
}
