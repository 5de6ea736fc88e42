// The page in Chromium, with a server of its own, for the tests of one file.
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "./browser.ts";
import { scratchFolder, serve } from "./classroom.ts";

export const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 30 });

/** Every test also checks that the page met no error and asked nothing of another site. */
export async function visit(page, origin, script = "", path = "") {
  page.setDefaultTimeout(60_000);
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => /Content Security/.test(message.text()) && complaints.push(message.text()));
  page.on("request", (request) => request.url().startsWith(origin) || complaints.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.addInitScript(script);
  await page.goto(origin + path);
  const card = (name) => page.locator(`article[data-name="${name}"]`);
  const dialog = page.getByRole("dialog");
  return {
    page,
    card,
    dialog,
    question: page.getByRole("alertdialog"),
    async press(name, label) {
      await card(name).scrollIntoViewIfNeeded();
      await card(name).getByRole("button", { name: label }).click();
    },
    choose: (name) => page.getByRole("radio", { name }).check(),
    screen: () => dialog.locator(".transcript").textContent(),
  };
}

/** The files are served from the folder `class`. */
export function pageFixture(files) {
  const fixture = {
    scratch: undefined,
    server: undefined,
    browser: undefined,
    async open({ origin = fixture.server.url, script = "", ...options } = {}) {
      const page = await fixture.browser.newPage({
        locale: "en-GB",
        viewport: { width: 1000, height: 2000 },
        ...options,
      });
      return visit(page, origin, script);
    },
  };
  beforeAll(async () => {
    const scratch = scratchFolder(
      Object.fromEntries(Object.entries(files).map(([name, text]) => [`class/${name}`, text])),
    );
    fixture.scratch = scratch;
    fixture.server = await serve({ folder: scratch.path("class"), inbox: scratch.path("inbox") });
    fixture.browser = await launchChromium();
  });
  afterAll(async () => {
    await Promise.all([fixture.browser?.close(), fixture.server?.close()]);
    fixture.scratch.remove();
  });
  return fixture;
}
