import { expect, test } from "vitest";
import { SINGLE_USER } from "../accounts/actor.ts";
import { explainWriteFailure, goneError, lockedError } from "../folder/disk/work-files.ts";
import { errorFor } from "./access.ts";

const workDir = "/srv/private/artwright";
const failures = ["EROFS", "ENOSPC"].map((code) => explainWriteFailure({ code }, workDir));

test.each([...failures, goneError(workDir), lockedError(workDir)])(
  "$code names the server's path to a lead only",
  (error) => {
    expect(errorFor(SINGLE_USER, error).message).toContain(workDir);
    const told = errorFor({ ...SINGLE_USER, role: "reviewer" }, error);
    expect(told).toMatchObject({ kind: error.kind, code: error.code, message: expect.not.stringContaining("private") });
  },
);
