import { PEOPLE } from "./world.ts";

/** An action's random part. The numbers choose among whatever there is by then, so that any sequence can be shrunk. */
export interface Choices {
  who: number;
  which: number;
  how: number;
  /** With a note. */
  noted: boolean;
  /** With a `seq`, or whatever else the action has two ways of. */
  variant: boolean;
}

export const oneOf = <Thing>(things: readonly Thing[], number: number): Thing | undefined =>
  things[number % things.length];

export const personOf = ({ who }: Choices, among = PEOPLE) => oneOf(among, who);

export const ordersOf = ([x, y, z]: string) =>
  z ? [x + y + z, x + z + y, y + x + z, y + z + x, z + x + y, z + y + x] : [x + y, y + x];

/** Some answers come oftener than others, so that people agree now and then. */
export function answerTo(question: string, how: number) {
  const orders = ordersOf(question);
  const others =
    question.length === 2 ? [...orders, "tie", "neither"] : [orders[0], orders[0], "accept", "accept", "accept"];
  return oneOf([...orders, ...others], how);
}

/** An answer as the API takes it, for images shown in this order. */
export function bodyOf(images: string, { answer, note }: { answer: string; note?: string }) {
  if (answer === "accept") return { accept: true, note };
  if (images.length === 3) return { order: [...answer].map((image) => images.indexOf(image)), note };
  return { pick: answer === "tie" || answer === "neither" ? answer : answer === images ? "left" : "right", note };
}
