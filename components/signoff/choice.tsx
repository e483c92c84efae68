import { useState, type ReactNode } from "react";
import { EarlierWinner } from "@/components/send-back/earlier-round";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/field";
import type { Candidate } from "@/lib/api/client/evidence";
import type { SignoffPreview } from "@/lib/api/client/signoff";
import { Picker } from "./picker";
import { Winners, type Showing } from "./winners";

/** A larger dead heat is shown as thumbnails, with the chosen above them. */
const SHOWN_LARGE = 4;

interface Props extends Showing {
  preview: SignoffPreview;
  /** Every image of the batch. */
  images: readonly Candidate[];
  /** Hashes; none for the goal's leaders. */
  chosen: readonly string[];
  onChange: (chosen: string[]) => void;
}

/** The winner; in a dead heat, or on request, the images to choose from. */
export function Choice({ preview, images, chosen, onChange, ...showing }: Props): ReactNode {
  const { winners, tied, places, round, sentBack } = preview;
  const [isFree, setFree] = useState(false);
  const [wantsSeveral, setWantsSeveral] = useState(false);
  const isRanked = images.some(({ rank }) => rank !== null);
  const large = !isFree && tied.length <= SHOWN_LARGE;
  const offered = isFree ? images : tied;
  const inPicker = new Set(large ? tied.map(({ sha256 }) => sha256) : []);
  const why = isRanked ? "A dead heat" : "These images are not ranked";
  const shown = <Winners images={winners.filter(({ sha256 }) => !inPicker.has(sha256))} {...showing} />;

  function switchFreedom(): void {
    setFree(!isFree);
    setWantsSeveral(false);
    if (isFree) onChange([]);
  }
  return (
    <>
      <div className="-mt-1 -mb-1 flex items-center justify-between gap-3">
        <div>
          <h2 className="font-semibold">{places > 1 ? "The winners" : "The winner"}</h2>
          {round > 1 && <p className="text-xs text-muted">Round {round}</p>}
        </div>
        {images.length > 1 && (
          <Button variant="ghost" size="sm" aria-expanded={isFree} className="-mr-2" onClick={switchFreedom}>
            {isFree ? "Back to the leaders" : "Choose another"}
          </Button>
        )}
      </div>
      {sentBack?.leaders[0] ? (
        <div className="grid grid-cols-2 gap-3">
          <EarlierWinner sentBack={sentBack} image={sentBack.leaders[0]} pixelated={showing.pixelated} />
          {shown}
        </div>
      ) : (
        shown
      )}
      {offered.length > 0 && (
        <Picker
          key={String(isFree)}
          legend={
            isFree
              ? "Choose from all the images"
              : `${why}: choose ${places > 1 ? `to fill the ${places} places` : "the winner"}`
          }
          images={offered}
          large={large}
          several={places > 1 || wantsSeveral}
          chosen={chosen.length > 0 ? chosen : winners.map(({ sha256 }) => sha256)}
          onChange={onChange}
          {...showing}
        />
      )}
      {isFree && places === 1 && (
        <Checkbox
          label="Choose several"
          checked={wantsSeveral}
          onChange={(event) => {
            setWantsSeveral(event.target.checked);
            onChange(chosen.slice(0, 1));
          }}
        />
      )}
    </>
  );
}
