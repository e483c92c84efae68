import { refetching, type Mutation } from "./accounts.ts";
import { request } from "./transport.ts";

export function lostRulingsMutation(batchId: string): Mutation<unknown, "put back" | "let go"> {
  return {
    mutationFn: (choice) =>
      request(`/batches/${batchId}/lost-rulings`, { method: choice === "put back" ? "POST" : "DELETE" }),
    ...refetching(["batch", batchId], ["batches"]),
  };
}
