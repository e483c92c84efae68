import { groupBy } from "../agreement/group-by.ts";
import { isUnder } from "../contract/batch-name.ts";
import { areRivals, eachRivalry, valueOf, type SelectedBatch, type Selection } from "./selection.ts";
import { correctedEvidence, type DrawnPrompt } from "./statistics/correction.ts";
import { Evidence, PromptMeetings, sum } from "./statistics/meetings.ts";
import type { StudyBatch, TalliedPair } from "./tally.ts";

function evidenceIn(
  { sources, batches }: Selection,
  gamesOf: (pair: TalliedPair) => number,
  winsOf: (pair: TalliedPair) => number,
): Evidence {
  const meetings = new PromptMeetings(sources.length);
  const prompts = batches.map((selected) => {
    for (const pair of selected.batch.pairs) {
      const games = gamesOf(pair);
      if (games > 0 && areRivals(selected, pair.a, pair.b))
        meetings.add(selected.sourceOf[pair.a]!, selected.sourceOf[pair.b]!, games, winsOf(pair));
    }
    return meetings.take();
  });
  return new Evidence(sources.length, prompts);
}

export function judgeEvidence(selection: Selection): Evidence {
  return evidenceIn(
    selection,
    ({ judge }) => (judge === undefined ? 0 : 1),
    ({ judge }) => judge!,
  );
}

/** Every vote is a game. */
export function importedEvidence(selection: Selection): Evidence {
  return evidenceIn(
    selection,
    ({ votes }) => (votes ? votes.a + votes.b + votes.tie : 0),
    ({ votes }) => votes!.a + votes!.tie / 2,
  );
}

export interface Drawn {
  evidence: Evidence;
  answers: number;
  /** How many pairs they were drawn from, and on how many prompts. */
  pairs: number;
  prompts: number;
  /** The judge's weight in the correction. */
  weight: number;
}

/** Answers that were drawn for different tags had different chances, so only those of one tag count. */
function tagDrawnFor({ by, batches }: Selection): string | undefined {
  const tags = batches.flatMap(({ batch }) => batch.answers.map(({ tag }) => tag));
  if (tags.includes(by)) return by;
  return [...groupBy(tags, (tag) => tag)].sort(([, x], [, y]) => y.length - x.length)[0]?.[0];
}

/** The folders that were drawn from, innermost first. Within one, every pair had the same chance. */
function foldersDrawnFrom(batches: readonly StudyBatch[], tag: string): string[] {
  const folders = batches.flatMap(({ name, answers }) => {
    const segments = name.normalize().split("/");
    const drawn = answers.filter((answer) => answer.tag === tag);
    return drawn.map(({ depth }) => segments.slice(0, Math.max(0, segments.length - depth)).join("/"));
  });
  return [...new Set(folders)].sort((x, y) => y.length - x.length);
}

function drawnPrompt(selected: SelectedBatch, predicted: PromptMeetings, tag: string): DrawnPrompt {
  const { batch, sourceOf } = selected;
  const values = batch.images.map((_, image) => valueOf(batch, image, tag));
  const couldBeDrawn = (a: number, b: number): boolean =>
    values[a] !== values[b] && values[a] !== undefined && values[b] !== undefined && areRivals(selected, a, b);
  eachRivalry(selected, (a, b) => couldBeDrawn(a, b) && predicted.add(sourceOf[a]!, sourceOf[b]!, 1, 0.5));
  for (const { a, b, judge } of batch.pairs) {
    if (judge !== undefined && couldBeDrawn(a, b)) predicted.add(sourceOf[a]!, sourceOf[b]!, 0, judge - 0.5);
  }
  const answers = batch.answers
    .filter((answer) => answer.tag === tag && couldBeDrawn(answer.a, answer.b))
    .map(({ a, b, score }) => {
      const pair = batch.pairs.find((pair) => (pair.a === a && pair.b === b) || (pair.a === b && pair.b === a));
      const judge = pair?.judge ?? 0.5;
      return { a: sourceOf[a]!, b: sourceOf[b]!, score, predicted: pair?.a === a ? judge : 1 - judge, weight: 1 };
    });
  return { predicted: predicted.take(), answers };
}

/** The answers that a study drew, with the judge's correction. Null if there are none. */
export function drawnEvidence(selection: Selection): Drawn | null {
  const tag = tagDrawnFor(selection);
  if (tag === undefined) return null;
  const size = selection.sources.length;
  const meetings = new PromptMeetings(size);
  const folders = foldersDrawnFrom(
    selection.batches.map(({ batch }) => batch),
    tag,
  );
  const placeOf = ({ batch }: SelectedBatch): string => `${folders.findIndex((folder) => isUnder(folder, batch.name))}`;
  const samples = [...groupBy(selection.batches, placeOf)]
    .filter(([place]) => place !== "-1")
    .map(([, batches]) => {
      const prompts = batches.map((selected) => drawnPrompt(selected, meetings, tag));
      const pairs = sum(prompts.map(({ predicted }) => sum(predicted.map(({ games }) => games))));
      return { prompts, pairs, answers: prompts.flatMap(({ answers }) => answers) };
    })
    .filter(({ answers }) => answers.length > 0);
  if (samples.length === 0) return null;

  const [pairs, answers] = [sum(samples.map(({ pairs }) => pairs)), sum(samples.map(({ answers }) => answers.length))];
  for (const sample of samples) {
    for (const answer of sample.answers) answer.weight = (answers * sample.pairs) / (pairs * sample.answers.length);
  }
  const prompts = samples.flatMap((sample) => sample.prompts);
  return { ...correctedEvidence(size, prompts), answers, pairs, prompts: prompts.length };
}
