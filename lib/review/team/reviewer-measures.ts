import { measureReviewer, measureTeam, type MeasuredVote, type ReviewerMeasures } from "../../agreement/reviewers.ts";
import type { Task } from "../../db/tables/tasks.ts";
import type { Context } from "../context.ts";
import { answerOf } from "../tasks/rule.ts";
import { imagesOf, voteOf } from "../tasks/task.ts";

/** Votes are read in parts, so that reviewers are answered in between. */
const TASKS_PER_QUERY = 2000;

const COLUMNS = {
  id: true,
  reviewerId: true,
  batchId: true,
  question: true,
  images: true,
  vote: true,
  dealtAt: true,
  votedAt: true,
} as const;

type Voted = Pick<Task, keyof typeof COLUMNS>;

interface ReviewersView {
  reviewers: (ReviewerMeasures & { id: string; name: string; excluded: boolean; removed: boolean })[];
  alpha: number | null;
  sharedPairs: number;
}

/** Every vote that its reviewer stands by, whether or not it made the ruling; the earliest first. */
async function votedTasks({ db }: Context, batchId: string | undefined): Promise<Voted[]> {
  const tasks: Voted[] = [];
  for (let more = true; more;) {
    const where = { batchId, vote: { not: null }, id: { gt: tasks.at(-1)?.id } };
    const page = await db.task.findMany({ where, select: COLUMNS, orderBy: { id: "asc" }, take: TASKS_PER_QUERY });
    tasks.push(...page);
    more = page.length === TASKS_PER_QUERY;
  }
  return tasks.sort((x, y) => Number(x.votedAt) - Number(y.votedAt));
}

function measuredVote(task: Voted, previousVoteAt: number): MeasuredVote {
  const { pick } = voteOf(task)!;
  const side = pick === "left" || pick === "right" ? pick : null;
  const [left = "", right = ""] = imagesOf(task);
  return {
    reviewer: task.reviewerId,
    question: `${task.batchId} ${task.question}`,
    kind: pick ? "pair" : "cycle",
    // In the order of the hashes, which has nothing to do with the images' merit or sides.
    answer: side ? ((side === "left") === left < right ? "first" : "second") : answerOf(task),
    side,
    // A task is dealt ahead of its turn, so its time starts no sooner than the vote before it.
    seconds: (Number(task.votedAt) - Math.max(Number(task.dealtAt), previousVoteAt)) / 1000,
  };
}

/** Over one batch, or over all that are not archived. */
export async function viewReviewers(context: Context, batchId?: string): Promise<ReviewersView> {
  const lastVoteAt = new Map<string, number>();
  const listings = batchId ? [] : await context.batches.list();
  const archived = new Set(listings.flatMap(({ id, stage }) => (stage === "archived" ? id : [])));
  const tasks = (await votedTasks(context, batchId)).filter((task) => !archived.has(task.batchId));
  const votes = tasks.map((task) => {
    const vote = measuredVote(task, lastVoteAt.get(task.reviewerId) ?? 0);
    lastVoteAt.set(task.reviewerId, Number(task.votedAt));
    return vote;
  });
  const people = await context.db.user.findMany();
  const { reviewers, ...team } = measureTeam(
    votes,
    new Set(people.filter(({ excluded }) => excluded).map(({ id }) => id)),
  );
  const listed = people
    .filter(({ id, excluded }) => reviewers.has(id) || excluded)
    .map(({ id, name, excluded, removedAt }) => ({
      id,
      name,
      excluded,
      removed: removedAt !== null,
      ...(reviewers.get(id) ?? measureReviewer([])),
    }));
  return { reviewers: listed.sort((x, y) => x.name.localeCompare(y.name)), ...team };
}
