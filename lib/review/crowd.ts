import type { Question } from "../contract/question.ts";

/** Another server may free a question without this one hearing of it. */
const REMEMBERED_MS = 3000;
const CROWD = 16;

/** The questions that were just seen to have all the tasks they need. It is a hint for speed, and never trusted. */
export class Crowd {
  /** When each was noted, the oldest first. */
  readonly #noted = new Map<string, number>();

  /** Whether many reviewers are at work at once. */
  get isLarge(): boolean {
    for (const [key, at] of this.#noted) {
      if (performance.now() - at < REMEMBERED_MS) break;
      this.#noted.delete(key);
    }
    return this.#noted.size >= CROWD;
  }

  note(key: string): void {
    this.forget(key);
    this.#noted.set(key, performance.now());
  }

  forget(key: string): void {
    this.#noted.delete(key);
  }

  /** In a crowd, every deal would otherwise read everybody else's task before it came to a free question. */
  *putLast(questions: Iterable<Question>): Generator<Question> {
    const { isLarge } = this;
    const later: Question[] = [];
    for (const question of questions) {
      if (isLarge && this.#noted.has(question.key)) later.push(question);
      else yield question;
    }
    yield* later;
  }
}
