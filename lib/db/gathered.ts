import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";

/**
 * Lets requests that come together share one query. `job` gives an output for each input, in their order. It starts
 * after every call that it serves, so no caller gets an answer older than its question.
 */
export function gathered<Input, Output>(
  job: (inputs: Input[]) => Promise<Output[]>,
): (input: Input) => Promise<Output> {
  const inTurn = pLimit(1);
  let next: { inputs: Input[]; outputs: Promise<Output[]> } | null = null;
  async function run(inputs: Input[]): Promise<Output[]> {
    // Requests that are waiting to be read join in.
    await setImmediate();
    next = null;
    return job(inputs);
  }
  return async (input) => {
    if (!next) {
      const inputs: Input[] = [];
      next = { inputs, outputs: inTurn(() => run(inputs)) };
    }
    const place = next.inputs.push(input) - 1;
    return (await next.outputs)[place]!;
  };
}
