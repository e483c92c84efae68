import { onTestFinished, vi } from "vitest";
import { createApi } from "../api/api.ts";

/** Like a browser's, its entries are its own properties. */
class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    Reflect.deleteProperty(this, key);
  }
}

/**
 * Gives the browser's code a `fetch` that reaches the real API, and storage. `reload` stands for a new page: modules
 * that are imported after it start afresh, and the old page's requests never arrive.
 */
export function browserPage({ runtime }) {
  const api = createApi(runtime);
  const page = {
    /** "down" drops requests, and "deaf" their answers. */
    network: "up",
    reload() {
      vi.resetModules();
      vi.clearAllTimers();
    },
  };
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true, shouldClearNativeTimers: true });
  vi.stubGlobal("localStorage", new Storage());
  vi.stubGlobal("sessionStorage", new Storage());
  vi.stubGlobal("fetch", async (url, init) => {
    const { network } = page;
    const response = network !== "down" && (await api(new Request(`http://localhost${url}`, init)));
    if (network !== "up") throw new TypeError("Failed to fetch");
    return response;
  });
  page.reload();
  onTestFinished(() => {
    vi.useRealTimers();
    vi.unstubAllGlobals();
  });
  return page;
}
