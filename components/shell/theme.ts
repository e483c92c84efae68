/** A cookie, so that the server renders the chosen theme and the page never flashes the other one. */
export const THEME_COOKIE = "tiebreak-theme";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** Switches between light and dark. Going back to the system's theme follows the system again. */
export function switchTheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const wanted = (dataset.theme === "system" ? system : (dataset.theme ?? system)) === "dark" ? "light" : "dark";
  dataset.theme = wanted === system ? "system" : wanted;
  document.cookie = `${THEME_COOKIE}=${dataset.theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}
