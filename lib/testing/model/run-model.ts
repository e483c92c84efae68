import path from "node:path";
import fc from "fast-check";
import { checkStanding, checkVerify } from "./agreement.ts";
import { checkStep } from "./checks.ts";
import { folderActions } from "./folder-actions.ts";
import { leadActions } from "./lead-actions.ts";
import { reviewerActions } from "./reviewer-actions.ts";
import { sequences } from "./sequences.ts";
import { Server } from "./server.ts";
import { World } from "./world.ts";

/** A new database now and then keeps a restart cheap. */
const SEQUENCES_PER_SERVER = 100;

const ACTIONS = { ...reviewerActions, ...leadActions, ...folderActions, compare: checkStanding };

async function play(world: World, steps) {
  // What changed during a last sign-off shows only at a reopening.
  for (const { action, ...choices } of [...steps, { action: "compare" }, { action: "reopen" }]) {
    const told = world.story.length;
    world.tick();
    await ACTIONS[action](world, choices).catch((error) => {
      world.story.push(`failed: ${action} ${JSON.stringify(choices)}`);
      throw error;
    });
    if (world.story.length === told) continue;
    world.tick();
    await checkStep(world);
    if (world.signoff) await checkVerify(world);
  }
}

/**
 * Plays seeded random sequences against the real API and the model, in a scratch folder. Gives how often each action
 * took effect. A difference is thrown with the shortest sequence that was found to show it.
 */
export async function runModel(folder: string, { runs, seed, shrinks = true }) {
  const counts: Record<string, number> = {};
  const count = (what: string) => void (counts[what] = (counts[what] ?? 0) + 1);
  let server: Server | undefined;
  let played = 0;
  const property = fc.asyncProperty(sequences, async ({ steps, ...start }) => {
    if (played++ % SEQUENCES_PER_SERVER === 0) {
      await server?.stop();
      server = await new Server(path.join(folder, `server-${played}`)).start();
    }
    const world = await World.begin(server, `batch-${played}`, start, count);
    try {
      await play(world, steps);
    } catch (error) {
      const values =
        error.code === "ERR_ASSERTION"
          ? [`found ${JSON.stringify(error.actual)}, expected ${JSON.stringify(error.expected)}`]
          : [];
      throw new Error([JSON.stringify(start), ...world.story, error.message, ...values].join("\n"), { cause: error });
    } finally {
      await world.end();
    }
  });
  const { warn } = console;
  console.warn = (text) => (/were put back/.test(text) ? count("checked: the server repairs the files") : warn(text));
  try {
    const run = await fc.check(property, { numRuns: runs, seed, endOnFailure: !shrinks });
    if (run.failed)
      throw new Error(`Sequence ${run.numRuns} of seed ${seed} differs from the model.\n${run.errorInstance.message}`, {
        cause: run.errorInstance.cause,
      });
  } finally {
    await server?.stop();
    console.warn = warn;
  }
  return counts;
}
