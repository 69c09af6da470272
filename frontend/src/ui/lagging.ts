import { type ReadonlySignal, useSignal, useSignalEffect } from "@preact/signals";

const LAG_MS = 60;

/** Follows `source` a moment late, so that laying out a figure does not hold up a card's first frame. */
export function useLagging<Value>(source: ReadonlySignal<Value>): ReadonlySignal<Value> {
  const late = useSignal(source.peek());
  useSignalEffect(() => {
    if (source.value === late.peek()) return;
    setTimeout(() => {
      late.value = source.peek();
    }, LAG_MS);
  });
  return late;
}
