import { API_ROOT } from "../contract/api-root.ts";

export function imageUrl(batchId: string, sha256: string): string {
  return `${API_ROOT}/batches/${batchId}/images/${sha256}`;
}

export function referenceUrl(batchId: string, sha256: string): string {
  return `${API_ROOT}/batches/${batchId}/references/${sha256}`;
}

/** For an image of the folder that is no part of the batch. */
export function looseImageUrl(batchId: string, sha256: string): string {
  return `${API_ROOT}/batches/${batchId}/loose/${sha256}`;
}

/** By task and position, so that it gives away nothing about the image. */
export function taskImageUrl(taskId: string, position: number): string {
  return `${API_ROOT}/tasks/${taskId}/images/${position}`;
}
