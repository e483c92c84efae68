import { Fragment, type ReactNode } from "react";
import { promptChanges } from "@/lib/contract/prompt-diff";

export const PROMPT_BOX =
  "rounded-md bg-subtle px-2.5 py-2 font-mono text-xs leading-5 wrap-anywhere whitespace-pre-line";

export function PromptDiff({ from, text }: { from: string; text: string }): ReactNode {
  return (
    <p className={PROMPT_BOX}>
      {promptChanges(from, text).map(({ kind, words }, index) => (
        <Fragment key={index}>
          {kind === "added" && (
            <ins className="rounded-xs bg-good-soft px-0.5 text-good underline-offset-2">{words}</ins>
          )}
          {kind === "removed" && <del className="rounded-xs bg-bad-soft px-0.5 text-bad">{words}</del>}
          {kind === "same" && words}{" "}
        </Fragment>
      ))}
    </p>
  );
}
