import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Table, Td, Th } from "@/components/ui/table";
import { count } from "@/components/ui/wording";
import type { Gathered } from "@/lib/api/client/study-images";
import { withQuery } from "@/lib/api/client/transport";
import { someOf } from "@/lib/contract/wording/some-of";

const NAMES_LISTED = 5;
const LINES_LISTED = 20;

function lackOf({ lacks, missing }: Gathered["sources"][number]): string {
  return lacks === 0 ? "none" : someOf(missing, { most: NAMES_LISTED, total: lacks });
}

/** What an upload added, and what each model has in the study now. */
export function GatheredSummary({ folder, batches, added, sources, warnings }: Gathered): ReactNode {
  const gained = [
    count(added.images, "image"),
    ...(added.references > 0 ? [count(added.references, "source image")] : []),
  ];
  const unlisted = warnings.length - LINES_LISTED;
  return (
    <div className="grid grid-cols-1 gap-3">
      <Notice
        tone={added.images > 0 ? "good" : "neutral"}
        title={added.images + added.references > 0 ? `Added ${gained.join(" and ")}` : "No image was added"}
      >
        The study has {count(batches, "prompt")} and {count(sources.length, "model")}.
      </Notice>
      {warnings.length > 0 && (
        <Notice
          tone="warn"
          title="Please check"
          items={[...warnings.slice(0, LINES_LISTED), ...(unlisted > 0 ? [`and ${unlisted} more`] : [])]}
        />
      )}
      <Table label="Models in the study">
        <thead>
          <tr>
            <Th>Model</Th>
            <Th numeric>Images</Th>
            <Th>Prompts without an image</Th>
          </tr>
        </thead>
        <tbody>
          {sources.slice(0, LINES_LISTED).map((source) => (
            <tr key={source.source}>
              <Td className="font-medium wrap-anywhere">{source.source}</Td>
              <Td numeric>{source.images.toLocaleString("en")}</Td>
              <Td className={source.lacks === 0 ? "text-muted" : "wrap-anywhere"}>{lackOf(source)}</Td>
            </tr>
          ))}
        </tbody>
      </Table>
      <div className="flex flex-wrap gap-2">
        <LinkButton variant="primary" href={withQuery("/leaderboard", { folder })}>
          Open the leaderboard
        </LinkButton>
        <LinkButton href={withQuery("/", { path: folder && `${folder}/` })}>See the batches</LinkButton>
      </div>
    </div>
  );
}
