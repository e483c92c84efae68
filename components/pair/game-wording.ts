import { namesOf } from "@/components/ui/wording";
import type { GameView } from "@/lib/ranking/game-view";

/** How a pair stands, in a sentence. `game` is the first image's. */
export function gameSentence({ result, by }: GameView, ...images: [{ file: string }, { file: string }]): string {
  const [first, second] = namesOf(images);
  const source = { judge: "", ruled: ", as people decided", reversed: ", as people decided against the judge" }[by];
  return {
    won: `${first} beat ${second}${source}.`,
    lost: `${second} beat ${first}${source}.`,
    tied: `${first} and ${second} are equal${source}.`,
    abstained: `The judge could not decide between ${first} and ${second}.`,
    waiting: `${first} and ${second} wait for the judge.`,
    unmet: `${first} and ${second} never met.`,
    unknown: `The folder does not say how ${first} did against ${second}.`,
  }[result];
}
