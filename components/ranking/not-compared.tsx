import type { ReactNode } from "react";
import { FitBadge } from "@/components/fit/fit-badge";
import { Card } from "@/components/ui/card";
import { FileName } from "@/components/ui/file-name";
import { Section } from "@/components/ui/section";
import type { Ranking } from "@/lib/api/client/ranking";
import { BatchLink, Picture } from "./links";

const LISTED = 12;

/** The images that count, but of which the ranking knows nothing. */
export function NotCompared({ images }: { images: Ranking["uncompared"] }): ReactNode {
  if (images.length === 0) return null;
  return (
    <Section
      title="Not yet compared"
      description="Nobody has compared these with another image, so the ranking says nothing about them."
    >
      <ul className="grid grid-cols-2 gap-3 sm:grid-cols-4 lg:grid-cols-6">
        {images.slice(0, LISTED).map((image) => (
          <li key={image.sha256}>
            <Card className="h-full overflow-hidden">
              <BatchLink path={`/fit?image=${image.sha256}`} className="block h-full -outline-offset-2 hover:bg-canvas">
                <Picture image={image} className="aspect-4/3 w-full" />
                <span className="flex flex-wrap items-center gap-1 p-2 text-sm">
                  <FileName name={image.file} />
                  <FitBadge verdict={image.verdict} />
                </span>
              </BatchLink>
            </Card>
          </li>
        ))}
      </ul>
      {images.length > LISTED && <p className="mt-2 text-sm text-muted">And {images.length - LISTED} more.</p>}
    </Section>
  );
}
