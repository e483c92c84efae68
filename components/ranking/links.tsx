"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useParams } from "next/navigation";
import type { ComponentProps, ReactNode } from "react";
import { Thumbnail } from "@/components/ui/thumbnail";
import { batchQuery } from "@/lib/api/client/batches";
import type { RankedImage } from "@/lib/api/client/ranking";

type Hashed = Pick<RankedImage, "sha256">;
type LinkProps = Omit<ComponentProps<typeof Link>, "href">;

export const imagePath = (image: Hashed): string => `/images/${image.sha256}`;
export const pairPath = (left: Hashed, right: Hashed): string => `/matrix/${left.sha256}/${right.sha256}`;

function useBatchId(): string {
  return useParams<{ id: string }>().id;
}

/** A link to a view of the open batch. A page holds hundreds, so none is fetched ahead. */
export function BatchLink({ path, ...rest }: { path: string } & LinkProps): ReactNode {
  return <Link href={`/batches/${useBatchId()}${path}`} prefetch={false} {...rest} />;
}

export function ImageLink({ image, ...rest }: { image: Hashed } & LinkProps): ReactNode {
  return <BatchLink path={imagePath(image)} {...rest} />;
}

export function PairLink({ left, right, ...rest }: { left: Hashed; right: Hashed } & LinkProps): ReactNode {
  return <BatchLink path={pairPath(left, right)} {...rest} />;
}

type PictureProps = { image: Pick<RankedImage, "image" | "missing"> } & Partial<ComponentProps<typeof Thumbnail>>;

/** An image of the open batch. By default it only illustrates a name beside it. */
export function Picture({ image, alt = "", ...rest }: PictureProps): ReactNode {
  const { data: kind } = useQuery({
    ...batchQuery(useBatchId()),
    refetchOnMount: false,
    select: (batch) => batch.kind,
  });
  return <Thumbnail src={image.missing ? null : image.image} alt={alt} pixelated={kind === "pixel"} {...rest} />;
}
