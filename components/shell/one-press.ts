/** What acts. A control that is meant to be pressed quickly, such as zoom, says so with `data-repeats`. */
const ACTS = ":is(button, a, input):not([data-repeats])";

/**
 * Makes a double click or a held Enter act once, on every page. The second half would fall on whatever the first had
 * brought under the pointer or the focus. Gives the function that stops it.
 */
export function pressOnce(): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  function ignore(event: Event): void {
    if (!(event.target instanceof Element && event.target.closest(ACTS))) return;
    event.preventDefault();
    event.stopPropagation();
  }
  window.addEventListener("click", (event) => event.detail > 1 && ignore(event), options);
  window.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event), options);
  return () => listening.abort();
}
