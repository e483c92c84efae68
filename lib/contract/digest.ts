export function sha256(content: string | Uint8Array): string {
  // Asked for here: importing it costs `tiebreak rank`, which hashes nothing, a tenth of its time.
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(content).digest("hex");
}

/** The id of the pair of two images, given their SHA-256 digests in either order. */
export function pairId(first: string, second: string): string {
  return sha256([first, second].sort().join("|")).slice(0, 12);
}
