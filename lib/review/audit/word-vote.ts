import type { Vote } from "../../contract/vote.ts";
import { imageList, say, type Phrase } from "./phrase.ts";

export function choiceIn({ pick, order, accept }: Vote): string {
  return JSON.stringify([pick, order, accept]);
}

function bestFirst(images: readonly string[], { pick, order }: Vote): { image: string | undefined }[] {
  return (order ?? (pick === "left" ? [0, 1] : [1, 0])).map((position) => ({ image: images[position] }));
}

/** "chose fox over owl". `images` are left to right. */
export function wordVote(images: readonly string[], vote: Vote): Phrase {
  const [first, second, third] = bestFirst(images, vote);
  if (vote.accept) return say`accepted the cycle of ${imageList(images)} as it is`;
  if (vote.order) return say`put ${first!} first, ${second!} second and ${third!} third`;
  if (vote.pick === "tie") return say`called ${imageList(images)} equal`;
  return vote.pick === "neither" ? say`called ${imageList(images)} both bad` : say`chose ${first!} over ${second!}`;
}

export function wordRuling(images: readonly string[], vote: Vote): Phrase {
  const [first, second, third] = bestFirst(images, vote);
  if (vote.accept) return say`ruled that the cycle of ${imageList(images)} stays as it is`;
  if (vote.order) return say`ruled that ${first!} comes first, ${second!} second and ${third!} third`;
  if (vote.pick === "left" || vote.pick === "right") return say`ruled that ${first!} beats ${second!}`;
  return say`ruled that ${imageList(images)} are ${vote.pick === "tie" ? "equal" : "both bad"}`;
}
