import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** Fails on anything that axe holds against WCAG 2.2 AA, in the page as it is now. */
export async function expectAccessible(page: Page) {
  // Halfway through a fade, text has too little contrast. Endless animations, such as spinners, are not waited for.
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every((motion) => motion.playState !== "running" || motion.effect?.getTiming().iterations === Infinity),
  );
  const { violations } = await new AxeBuilder({ page })
    .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"])
    .analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
  );
  expect(found).toEqual([]);
}
