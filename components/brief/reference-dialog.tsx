import { ImageOff } from "lucide-react";
import { useRef, type ReactNode } from "react";
import { useShortcuts } from "@/components/keys/use-shortcuts";
import { Choices } from "@/components/ui/choices";
import { Dialog } from "@/components/ui/dialog";
import { Select } from "@/components/ui/field";
import { EmptyState } from "@/components/ui/states";
import { Viewer, type ViewerImage } from "@/components/viewer/viewer";
import type { Briefing } from "@/lib/api/client/batches";
import { ENLARGED_SHORTCUTS } from "./shortcuts";

export type Rival = ViewerImage & { label: string };

const ALONE = -1;

interface Props {
  references: Briefing["references"];
  rivals: readonly Rival[];
  kind: string | undefined;
  reference: number;
  /** A place in `rivals`, or -1 for the reference alone. */
  rival: number;
  onChange: (change: { reference: number } | { rival: number }) => void;
  onClose: () => void;
}

/** One reference in a viewer of its own, where flicker, wipe and difference set a candidate against it. */
export function ReferenceDialog({ references, rivals, kind, reference, rival, onChange, onClose }: Props): ReactNode {
  const owner = useRef<HTMLDivElement>(null);
  const within = (place: number, from: number, count: number): number => Math.max(from, Math.min(count - 1, place));
  useShortcuts(
    ENLARGED_SHORTCUTS,
    {
      toggle: onClose,
      against: ({ key }) => onChange({ rival: within(Number(key) - 1, ALONE, rivals.length) }),
      step: ({ key }) => onChange({ rival: within(rival + (key === "ArrowLeft" ? -1 : 1), ALONE, rivals.length) }),
      other: ({ key }) => onChange({ reference: within(reference + (key === "[" ? -1 : 1), 0, references.length) }),
    },
    { owner },
  );
  const shown = references[reference]!;
  const beside = rivals.filter((_, place) => place === rival);
  const images = shown.width > 0 ? [{ ...shown, label: `Reference: ${shown.label}` }, ...beside] : [];
  const choices = [
    { value: ALONE, label: "Alone" },
    ...rivals.map(({ label }, value) => ({ value, label: `With ${label}` })),
  ];
  return (
    <Dialog open fillsWindow onOpenChange={onClose} title="Reference">
      <div ref={owner} className="flex h-full flex-col gap-2">
        <div className="flex flex-wrap items-center gap-2">
          {references.length > 1 && (
            <Select
              aria-label="Reference"
              value={reference}
              onChange={({ target }) => onChange({ reference: Number(target.value) })}
            >
              {references.map(({ url, label }, index) => (
                <option key={url} value={index}>
                  {label}
                </option>
              ))}
            </Select>
          )}
          {rivals.length > 0 && (
            <Choices
              label="Compare"
              choices={choices}
              value={rival}
              onChoose={(place) => onChange({ rival: place })}
              className="flex-wrap"
            />
          )}
        </div>
        <Viewer
          fillsWindow
          images={images}
          labels={images.map(({ label }) => label)}
          kind={kind}
          className="flex-1 overflow-hidden rounded-lg border"
        >
          {images.length === 0 && <EmptyState icon={ImageOff} title="This reference cannot be shown" />}
        </Viewer>
      </div>
    </Dialog>
  );
}
