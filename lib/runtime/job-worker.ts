import { parentPort, workerData } from "node:worker_threads";
import { JOBS, type JobName } from "../review/jobs.ts";

const job = JOBS[workerData as JobName] as (...input: unknown[]) => unknown;

parentPort?.on("message", (input: unknown[]) => parentPort?.postMessage(job(...input)));
