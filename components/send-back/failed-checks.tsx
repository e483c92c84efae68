import type { ReactNode } from "react";
import { nameOf } from "@/components/fit/editable";
import { FaultFields } from "@/components/fit/fault-fields";
import { Disclosure } from "@/components/ui/disclosure";
import { Thumbnail } from "@/components/ui/thumbnail";
import type { AssessedImage, Check, Evidence, Fault } from "@/lib/api/client/evidence";
import { checkKey } from "@/lib/contract/faults";

interface Failed {
  image: AssessedImage;
  check: Check;
  /** Of the names of its fields. */
  prefix: string;
}

export function failedChecksIn({ images }: Evidence): Failed[] {
  return images.flatMap((image) =>
    image.fit.checks
      .filter(({ pass }) => pass === false)
      .map((check) => ({ image, check, prefix: `${image.sha256} ${checkKey(check.check)} ` })),
  );
}

/** The classes that the form's values give or change. */
export function faultsIn(failed: readonly Failed[], values: Record<string, string>): (Fault & { file: string })[] {
  return failed.flatMap(({ image, check, prefix }) => {
    const [why, faultClass] = [values[`${prefix}why`]?.trim(), values[`${prefix}class`] as Fault["class"]];
    const isNew = why !== check.fault?.why || faultClass !== check.fault?.class;
    return why && isNew ? [{ file: image.file, check: check.check, class: faultClass, why }] : [];
  });
}

export function FailedChecks({ failed }: { failed: readonly Failed[] }): ReactNode {
  if (failed.length === 0) return null;
  return (
    <Disclosure title="Failed checks" aside={failed.length}>
      <div className="grid grid-cols-1 gap-4">
        {failed.map(({ image, check, prefix }) => (
          <div
            key={prefix}
            role="group"
            aria-label={`${nameOf(image)} fails ${check.check}`}
            className="flex gap-x-4 gap-y-2 max-sm:flex-col"
          >
            <Thumbnail src={image.missing ? null : image.image} alt="" className="h-28 rounded-md sm:size-36" />
            <div className="grid min-w-0 flex-1 grid-cols-1 gap-2">
              <p className="font-medium wrap-anywhere">
                {nameOf(image)} <span className="font-normal text-muted">fails</span> {check.check}
              </p>
              <FaultFields optional check={check} prefix={prefix} />
            </div>
          </div>
        ))}
      </div>
    </Disclosure>
  );
}
