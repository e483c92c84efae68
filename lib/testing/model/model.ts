// The rules from answers to rulings, as plainly as they can be put. It shares no code with the product.
//
// An image is a digit, and a question its images in rising order: "02" is a pair and "023" a cycle.
// An answer is those images with the best first, or "tie", "neither" or "accept". Times are ticks of `now`.

type Said = { question: string; answer: string; at: number };
type Vote = Said & { task: string; by: string; castAt: number };
type Direct = Said & { by: string; about: string; note?: string };
type Deciding = Said & { votes: Vote[] };

export const questionOf = (images: Iterable<string | number>) => [...images].sort().join("");
export const pairsOf = ([x, y, z]: string) => (z ? [x + y, x + z, y + z] : [x + y]);
export const winnerOf = (pair: string, answer: string) => [...answer].find((image) => pair.includes(image)) ?? "tie";

const meaningOf = ({ answer }: Said) => (answer === "neither" ? "tie" : answer);
const isAlike = (votes: Vote[]) => votes.every((vote) => vote && meaningOf(vote) === meaningOf(votes[0]));

export class Model {
  now = 0;
  settings = { rule: "one", excluded: new Set<string>() };
  #votes: Vote[] = [];
  #imports: Deciding[] = [];
  #direct: Direct[] = [];
  #withdrawnAt = new Map<string, number>();

  /** `firstAt` is when a first vote counts as picked, which for a late one is when its task was dealt. */
  vote(task: string, by: string, question: string, answer: string, { insist = false, firstAt = this.now }) {
    const vote = this.#votes.find((vote) => vote.task === task);
    if (!vote) this.#votes.push({ task, by, question, answer, at: insist ? this.now : firstAt, castAt: this.now });
    else if (insist || answer !== vote.answer)
      Object.assign(vote, { answer, at: this.now, castAt: this.#isWithdrawn(vote) ? this.now : vote.castAt });
  }

  undo(task: string) {
    this.#votes = this.#votes.filter((vote) => vote.task !== task);
  }

  importVotes(pair: string, answer: string) {
    this.#imports.push({ question: pair, answer, at: this.now, votes: [] });
  }

  ruleDirectly(by: string, about: string, answer: string, note?: string) {
    const accepts = answer === "accept";
    const rulings = (accepts ? [about] : pairsOf(about)).map((question) => ({ question, answer, by, about, note }));
    const stands = (ruling) =>
      Object.entries(ruling).every(([key, is]) => this.directOn(ruling.question)?.[key] === is);
    if (rulings.every(stands)) return;
    // An order for a cycle and its acceptance take each other back.
    this.#direct = this.#direct.filter((old) => old.about !== about || (!accepts && old.answer !== "accept"));
    this.#direct.push(...rulings.map((ruling) => ({ ...ruling, at: this.now })));
  }

  takeBack(pair: string) {
    if (this.directOn(pair)) this.#direct = this.#direct.filter(({ question }) => question !== pair);
    else if (this.rulingOn(pair)) this.#withdrawnAt.set(pair, this.now);
  }

  /** The winner, "tie", or nothing. */
  rulingOn(pair: string) {
    const standing = this.directOn(pair) ?? this.#answersOn(pair).at(-1);
    return standing && winnerOf(pair, standing.answer);
  }

  /** The last direct ruling, unless its lead has given a deciding answer since. */
  directOn(question: string) {
    const ruling = this.#direct.findLast((ruling) => ruling.question === question);
    if (!ruling || this.#isWithdrawn(ruling)) return undefined;
    const answers = question.length === 2 ? this.#answersOn(question) : [this.#decide(question)];
    const votes = answers.flatMap((answer) => answer?.votes ?? []);
    return votes.some(({ by, at }) => by === ruling.by && at > ruling.at) ? undefined : ruling;
  }

  isAccepted(cycle: string) {
    const isOrdered = pairsOf(cycle).some((pair) => this.directOn(pair)?.about === cycle);
    return Boolean(this.directOn(cycle)) || (this.#decide(cycle)?.answer === "accept" && !isOrdered);
  }

  isAnswered(cycle: string) {
    const isRuled = this.#direct.some(
      (old) => old.about === cycle && old.question !== cycle && !this.#isWithdrawn(old),
    );
    return isRuled || Boolean(this.directOn(cycle) ?? this.#decide(cycle));
  }

  /** The deciding answers that cover a pair, with the latest last. */
  #answersOn(pair: string): Deciding[] {
    const voted = [...new Set(this.#votes.map(({ question }) => question))]
      .filter((question) => question.length === 2 || !this.directOn(question))
      .flatMap((question) => this.#decide(question) ?? []);
    return [...voted, ...this.#imports]
      .filter(({ question, answer }) => answer !== "accept" && pairsOf(question).includes(pair))
      .filter(({ at }) => !this.#isWithdrawn({ question: pair, at }))
      .sort((x, y) => x.at - y.at);
  }

  #decide(question: string): Deciding | undefined {
    const { rule, excluded } = this.settings;
    const counted = this.#votes
      .filter((vote) => vote.question === question && !excluded.has(vote.by) && !this.#isWithdrawn(vote))
      .sort((x, y) => x.castAt - y.castAt);
    const lastPickOf = (by: string) => counted.filter((vote) => vote.by === by).sort((x, y) => y.at - x.at)[0];
    const [a, b, c] = [...new Set(counted.map(({ by }) => by))].map(lastPickOf);
    // prettier-ignore
    const votes = (rule === "one" ? [[a]] : [[a, b], [a, c], [b, c]]).find(isAlike);
    return votes && { question, answer: votes[0].answer, at: Math.max(...votes.map(({ at }) => at)), votes };
  }

  #isWithdrawn({ question, at }: { question: string; at: number }) {
    return at < (this.#withdrawnAt.get(question) ?? 0);
  }
}
