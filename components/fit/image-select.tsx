import type { ComponentProps, ReactNode } from "react";
import { Select } from "@/components/ui/field";
import type { Candidate } from "@/lib/api/client/evidence";
import { nameOf } from "./editable";

/** Its value is a hash. */
export function ImageSelect({
  images,
  ...rest
}: { images: readonly Candidate[] } & ComponentProps<typeof Select>): ReactNode {
  return (
    <Select {...rest}>
      {images.map((image) => (
        <option key={image.sha256} value={image.sha256}>
          {nameOf(image)}
        </option>
      ))}
    </Select>
  );
}
