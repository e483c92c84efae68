import { useQueries, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { baseName } from "@/components/ui/wording";
import { briefingQuery } from "@/lib/api/client/batches";
import { imageRecordQuery } from "@/lib/api/client/ranking";
import { References } from "./references";

/** As many as the number keys choose from. */
const RIVALS = 3;

interface Props {
  batchId: string;
  kind: string;
  /** The images that the page is about. */
  images: readonly { sha256: string; file: string }[];
  className?: string;
}

/** The references on a lead's page. Nothing, in a batch that has none. */
export function BatchReferences({ batchId, images, ...rest }: Props): ReactNode {
  const references = useQuery(briefingQuery(batchId)).data?.references ?? [];
  const wanted = references.length > 0 ? images.slice(0, RIVALS) : [];
  const records = useQueries({ queries: wanted.map(({ sha256 }) => imageRecordQuery(batchId, sha256)) });
  const rivals = records.flatMap(({ data }, index) =>
    data?.size ? { url: data.image, ...data.size, label: baseName(wanted[index]!.file) } : [],
  );
  return <References references={references} rivals={rivals} {...rest} />;
}
