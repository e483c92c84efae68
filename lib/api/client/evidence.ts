import type { UseMutationOptions } from "@tanstack/react-query";
import type { Composition } from "../../contract/composition.ts";
import type { CheckAnswer, Criterion, Fault, Finding, FitAnswer, FixText, Rating } from "../../contract/evidence.ts";
import type { Evidence, Roster, Score, TaskFindings } from "../schemas/evidence.ts";
import { editKey, invalidateBatch } from "./batches.ts";
import { getQuery, type Query } from "./query.ts";
import { request, withQuery } from "./transport.ts";

export type { Criterion, Fault, Finding, FixText } from "../../contract/evidence.ts";
export type { AssessedImage, Candidate, Check, Evidence, Fix, Roster, Score } from "../schemas/evidence.ts";

/** One change to the evidence. `path` starts after the batch's, or the task's. */
export interface Edit {
  method: "POST" | "PUT" | "DELETE";
  path: string;
  body?: object;
}

const put = (path: string, body: object): Edit => ({ method: "PUT", path, body });
const post = (path: string, body: object = {}): Edit => ({ method: "POST", path, body });
const remove = (path: string, query = {}): Edit => ({ method: "DELETE", path: withQuery(path, query) });
const save = (path: string, body: object, key?: string): Edit => (key ? put(`${path}/${key}`, body) : post(path, body));

/** Images go by hash. */
export const edits = {
  answerCheck: (image: string, answer: CheckAnswer) => put(`/images/${image}/check`, answer),
  withdrawCheck: (image: string, check: string) => remove(`/images/${image}/check`, { check }),
  classCheck: (image: string, fault: Fault) => put(`/images/${image}/fault`, fault),
  unclassCheck: (image: string, check: string) => remove(`/images/${image}/fault`, { check }),
  setFit: (image: string, fit: FitAnswer) => put(`/images/${image}/fit`, fit),
  withdrawFit: (image: string) => remove(`/images/${image}/fit`),
  rate: (image: string, rating: Rating) => put(`/images/${image}/rating`, rating),
  withdrawRating: (image: string, criterion: Criterion) => remove(`/images/${image}/rating`, { criterion }),
  score: (score: Score) => put("/score", score),
  withdrawScore: () => remove("/score"),
  saveFinding: (finding: Finding & ({ image: string } | { position: number }), key?: string) =>
    save("/findings", finding, key),
  withdrawFinding: (key: string) => remove(`/findings/${key}`),
  saveFix: (fix: FixText, key?: string) => save("/fixes", fix, key),
  removeFix: (key: string) => remove(`/fixes/${key}`),
  compose: (composition: Composition) => put("/composition", composition),
  withdrawComposition: () => remove("/composition"),
  retire: (image: string) => post(`/images/${image}/retire`),
  join: (image: string) => post(`/images/${image}/join`),
};

export function evidenceQuery(batchId: string): Query<Evidence> {
  return getQuery(["batch", batchId, "evidence"], `/batches/${batchId}/evidence`);
}

export function rosterQuery(batchId: string): Query<Roster> {
  return getQuery(["batch", batchId, "roster"], `/batches/${batchId}/roster`);
}

export function editMutation(batchId: string): UseMutationOptions<unknown, Error, Edit> {
  return {
    mutationKey: editKey(batchId),
    // Quick edits reach the server in the order in which they were made.
    scope: { id: `evidence ${batchId}` },
    mutationFn: ({ path, ...options }) => request(`/batches/${batchId}${path}`, options),
    onSettled: (_data, _error, _edit, _result, { client }) => invalidateBatch(client, batchId),
  };
}

export function taskFindingsQuery(taskId: string): Query<TaskFindings> {
  return getQuery(["task", taskId, "findings"], `/tasks/${taskId}/findings`);
}

export function taskEditMutation(taskId: string): UseMutationOptions<unknown, Error, Edit> {
  return {
    mutationFn: ({ path, ...options }) => request(`/tasks/${taskId}${path}`, options),
    onSettled: (_data, _error, _edit, _result, { client }) => client.invalidateQueries({ queryKey: ["task", taskId] }),
  };
}
