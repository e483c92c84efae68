"use client";

import { useEffect, useEffectEvent, useState, type ComponentProps, type ReactNode } from "react";
import { Input } from "@/components/ui/field";

const PAUSE_MS = 400;

interface Props extends Omit<ComponentProps<typeof Input>, "value" | "onChange"> {
  value: string | undefined;
  onValue: (value: string) => void;
}

/** Reports its text after a pause or on leaving, since each new value sends the whole file again. */
export function TypedInput({ value = "", onValue, ...rest }: Props): ReactNode {
  const [text, setText] = useState(value);
  function report(): void {
    if (text.trim() !== value) onValue(text.trim());
  }
  const reportLater = useEffectEvent(report);
  useEffect(() => {
    const timer = setTimeout(reportLater, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return <Input {...rest} value={text} onChange={({ target }) => setText(target.value)} onBlur={report} />;
}
