import { isTiebreakError, TiebreakError } from "../contract/error.ts";

// Tasks are blind, so these messages never name the file. Those of sharp and Node do, and are not passed on.

export function unreadableImage(cause: string): TiebreakError {
  return new TiebreakError("unreadable", "image-unreadable", `This image cannot be shown: ${cause}.`);
}

export function imageTooLarge(amount: number, limit: number, unit: "bytes" | "pixels"): TiebreakError {
  const message = `This image is too large: it has ${amount.toLocaleString("en")} ${unit}, and the limit is ${limit.toLocaleString("en")}.`;
  return new TiebreakError("too-large", "image-too-large", message);
}

/** Runs a step that decodes, and gives `cause` as the reason if the decoder fails. */
export async function decoding<T>(step: () => Promise<T>, cause = "it is damaged or cut short"): Promise<T> {
  try {
    return await step();
  } catch (error) {
    throw isTiebreakError(error) ? error : unreadableImage(cause);
  }
}
