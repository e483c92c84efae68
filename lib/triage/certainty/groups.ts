import type { Schedule } from "../../ranking/schedule.ts";

/** The sets of images that games join, however indirectly. `order` is the ranking, and decides which set comes first. */
export function connectedGroupsOf({ start, opponent }: Schedule, order: Int32Array): number[][] {
  const seen = new Uint8Array(order.length);
  const groups: number[][] = [];
  for (const best of order) {
    if (seen[best]) continue;
    seen[best] = 1;
    const group = [best];
    for (const image of group) {
      for (const other of opponent.subarray(start[image], start[image + 1])) {
        if (!seen[other]) group.push(other);
        seen[other] = 1;
      }
    }
    groups.push(group);
  }
  return groups;
}
