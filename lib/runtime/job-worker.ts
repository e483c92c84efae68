import { constants, setPriority } from "node:os";
import { parentPort, workerData } from "node:worker_threads";
import { JOBS, type JobName } from "../review/jobs.ts";

const job = JOBS[workerData as JobName] as (...input: unknown[]) => unknown;

// It takes seconds, and must not slow down a vote or a refit. Only on Linux is a priority the thread's own.
if (workerData === "certainty" && process.platform === "linux") setPriority(constants.priority.PRIORITY_LOW);

parentPort?.on("message", (input: unknown[]) => parentPort?.postMessage(job(...input)));
