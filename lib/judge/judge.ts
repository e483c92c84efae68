import { TiebreakError } from "../contract/error.ts";
import type { Tokens } from "../contract/rows.ts";
import type { Check, Look, Walk } from "./answers.ts";

/** What the images are held against. It names no candidate, and no file. */
export interface Briefing {
  brief: string;
  /** What a lead asked for in sending the last round back. */
  request: string;
  references: { path: string; label: string }[];
}

/** What a run gives each of its calls. */
export interface Call {
  signal: AbortSignal;
  /** Tokens are paid for even where the answer is of no use. */
  spend(tokens: Tokens): void;
  /** Resolves when the provider is ready for more, which is `ms` from now at the earliest. */
  pause(ms: number): Promise<void>;
}

/** The part of a judge that holds one image against the brief. */
export interface Checker {
  split(brief: string, call: Call): Promise<Check[]>;
  walk(briefing: Briefing, checks: readonly Check[], image: string, call: Call): Promise<Walk>;
}

export interface Judge {
  /** The `judge` of its looks. */
  name: string;
  promptVersion?: string;
  /** Fails with the cause if it could not be asked, before anything is written. */
  assertReady(): void;
  look(briefing: Briefing, images: [string, string], call: Call): Promise<Look & { tokens?: Tokens }>;
  checker?: Checker;
}

/** One call came to nothing, and the next may well succeed. Any other error stops the run. */
export class Unanswered extends Error {}

export function judgeError(code: string, message: string): TiebreakError {
  return new TiebreakError("unavailable", `judge-${code}`, message);
}

export function invalidJudge(message: string): TiebreakError {
  return new TiebreakError("invalid", "invalid-judge", message);
}

export function timedOut(seconds: number): Unanswered {
  return new Unanswered(`no answer came within ${seconds} seconds`);
}
