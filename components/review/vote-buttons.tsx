import type { MouseEvent, ReactNode } from "react";
import { keyLabel, mainKey } from "@/components/keys/shortcut";
import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import { positionNames } from "@/components/viewer/panes";
import type { Task } from "@/lib/api/client/tasks";
import { REVIEW_SHORTCUTS as KEYS } from "./shortcuts";
import type { Ballot } from "./use-ballot";

interface ChoiceProps {
  label: string;
  hint: string;
  main?: boolean;
  pressed?: boolean;
  ready: boolean;
  onChoose: (event: MouseEvent) => void;
}

function Choice({ label, hint, main, pressed, ready, onChoose }: ChoiceProps): ReactNode {
  return (
    <Button
      size="lg"
      variant={main && pressed === undefined ? "primary" : "secondary"}
      aria-pressed={pressed}
      // Truly disabled, it would lose the focus between two pairs. The delay spares a blink when the next is ready.
      aria-disabled={!ready}
      className="flex-1 transition-opacity duration-0 aria-disabled:opacity-45 aria-disabled:delay-200 max-sm:h-12 max-sm:px-2 sm:flex-none lg:min-w-28"
      onClick={onChoose}
    >
      {label}
      <Kbd aria-hidden className="opacity-75 max-lg:hidden">
        {hint}
      </Kbd>
    </Button>
  );
}

export function VoteButtons({
  kind,
  stacked,
  ballot,
}: {
  kind: Task["kind"];
  stacked: boolean;
  ballot: Ballot;
}): ReactNode {
  const { ready, standing, best, cast, choose } = ballot;

  if (kind === "cycle") {
    return (
      <>
        {positionNames(3, stacked).map((name, position) => (
          <Choice
            key={position}
            label={name}
            hint={String(position + 1)}
            main
            pressed={best === null ? undefined : best === position}
            ready={ready}
            onChoose={(event) => choose(position, event)}
          />
        ))}
        <Choice
          label="No order"
          hint={mainKey(KEYS.accept)}
          pressed={standing && standing.accept === true}
          ready={ready}
          onChoose={(event) => cast({ accept: true }, event)}
        />
      </>
    );
  }

  const [first, last] = positionNames(2, stacked);
  const [firstKey, lastKey] = stacked ? KEYS.stacked.keys.map(keyLabel) : [KEYS.first, KEYS.last].map(mainKey);
  const choices = [
    { pick: "left", label: first!, hint: firstKey!, main: true },
    { pick: "tie", label: KEYS.tie.label, hint: mainKey(KEYS.tie) },
    { pick: "neither", label: KEYS.neither.label, hint: mainKey(KEYS.neither) },
    { pick: "right", label: last!, hint: lastKey!, main: true },
  ] as const;
  return choices.map(({ pick, ...look }) => (
    <Choice
      key={pick}
      {...look}
      pressed={standing && standing.pick === pick}
      ready={ready}
      onChoose={(event) => cast({ pick }, event)}
    />
  ));
}
