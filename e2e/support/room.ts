import { expect, type Page } from "@playwright/test";

/** The review room, as a reviewer uses it. */
export class Room {
  readonly stage;
  readonly images;
  readonly choices;
  readonly finished;

  constructor(readonly page: Page) {
    this.stage = page.getByRole("group", { name: "Images" });
    this.images = this.stage.getByRole("img");
    this.choices = page.getByRole("group", { name: "Answer" }).getByRole("button");
    this.finished = page.getByRole("heading", { name: /^Nothing (left|for you)/ });
  }

  /** Opens the room of the server's first batch. */
  async open(url: string) {
    const { batches } = await (await this.page.request.get(`${url}/api/v1/batches`)).json();
    await this.page.goto(`${url}/batches/${batches[0].id}/review`, { waitUntil: "domcontentloaded" });
  }

  /** Waits until a vote would count, and gives the images' URLs; or none, when the queue has ended. */
  async ready(): Promise<string[]> {
    await expect(this.choices.first().and(this.page.locator("[aria-disabled=false]")).or(this.finished)).toBeVisible();
    return this.sources();
  }

  sources(): Promise<string[]> {
    return this.images.evaluateAll((images) => images.map((image) => image.getAttribute("src")!));
  }

  /** The widths of the pictures on screen, by which a test can tell blind images apart. */
  async widths(): Promise<number[]> {
    await this.ready();
    return this.images.evaluateAll((images) => images.map((image) => (image as HTMLImageElement).naturalWidth));
  }

  /** Presses keys that answer, skip or leave the task on screen, and waits for what follows. */
  async press(...keys: string[]) {
    const before = await this.ready();
    for (const key of keys) await this.page.keyboard.press(key);
    await expect.poll(() => this.sources()).not.toEqual(before);
    return this.ready();
  }

  /** Answers until the queue ends, and counts the questions. `keysFor` is given the URLs of each task's images. */
  async answerAll(keysFor: (sources: string[]) => string[] | Promise<string[]>) {
    const asked = { pairs: 0, cycles: 0 };
    for (
      let sources = await this.ready();
      sources.length > 0;
      sources = await this.press(...(await keysFor(sources)))
    ) {
      asked[sources.length === 2 ? "pairs" : "cycles"]++;
    }
    return asked;
  }
}
