"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ScrollText, X } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useMe } from "@/components/shell/me";
import { LinkButton } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { EmptyState, Loaded } from "@/components/ui/states";
import { peopleQuery } from "@/lib/api/client/accounts";
import { auditQuery, type AuditEntry, type AuditFilter } from "@/lib/api/client/audit";
import { withQuery } from "@/lib/api/client/transport";
import { AuditEntries, type AddressWith } from "./audit-entries";

/** Each filter that is set, named as the entries name it. */
function filterNames({ batch, person, image, pair }: AuditFilter, entries: AuditEntry[]): [string, string][] {
  const parts = entries.flatMap((entry) => entry.parts);
  const imageName = (hash: string): string | undefined => parts.find((part) => part.image?.sha256 === hash)?.text;
  const sides = pair?.split(",").map(imageName) ?? [];
  const names = {
    batch: batch && `Batch: ${entries.find(({ batchId }) => batchId === batch)?.batchName ?? "this one"}`,
    person: person && `Person: ${parts.find((part) => part.person === person)?.text ?? "this one"}`,
    image: image && `Image: ${imageName(image) ?? "this one"}`,
    pair: pair && `Pair: ${sides.every(Boolean) ? sides.join(" and ") : "this one"}`,
  };
  return Object.entries(names).filter((filter): filter is [string, string] => Boolean(filter[1]));
}

export function AuditScreen({ filter }: { filter: AuditFilter }): ReactNode {
  const { team } = useMe();
  const router = useRouter();
  const people = useQuery({ ...peopleQuery, enabled: team }).data?.people ?? [];
  const query = useQuery({ ...auditQuery(filter), placeholderData: keepPreviousData });
  const addressWith: AddressWith = (change) =>
    withQuery("/settings/audit", { ...filter, before: undefined, ...change });
  const filters = filterNames(filter, query.data?.entries ?? []);
  const older = query.data?.older;
  return (
    <Section
      title="Who did what"
      description="Every vote, change and download, the newest first. Click a name or an image to see only its entries."
      actions={
        team && (
          <Select
            aria-label="Person"
            value={filter.person ?? ""}
            onChange={(event) => router.push(addressWith({ person: event.target.value || undefined }))}
          >
            <option value="">Everyone</option>
            {people.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
            {filter.person && !people.some(({ id }) => id === filter.person) && (
              <option value={filter.person}>Not on the team</option>
            )}
          </Select>
        )
      }
    >
      {filters.length > 0 && (
        <nav aria-label="Filters" className="mb-3 flex flex-wrap gap-2">
          {filters.map(([key, name]) => (
            <LinkButton key={key} href={addressWith({ [key]: undefined })} size="sm" className="max-w-full">
              <span className="truncate">{name}</span> <X role="img" aria-label="Remove this filter" />
            </LinkButton>
          ))}
        </nav>
      )}
      <Loaded query={query}>
        {({ entries }) =>
          entries.length > 0 ? (
            <AuditEntries entries={entries} addressWith={addressWith} />
          ) : (
            <EmptyState icon={ScrollText} as="h3" title="Nothing has been done here yet" />
          )
        }
      </Loaded>
      <div className="mt-4 flex gap-2">
        {filter.before && <LinkButton href={addressWith({})}>Newest</LinkButton>}
        {older && <LinkButton href={addressWith({ before: older })}>Older</LinkButton>}
      </div>
    </Section>
  );
}
