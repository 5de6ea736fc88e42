import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser"];

/** Undefined where there is none. */
export const chromiumPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => NAMES.map((name) => join(folder, name)))
  .find(existsSync);

/** Leads to loopback, but to the browser it is a plain-HTTP address on a network. */
export const LAN_NAME = "teacher.test";

/** Each new window would start renderers for an address bar that nobody sees. */
const WINDOW_FEATURES = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "PreloadTopChromeWebUI"];
/** Our flag replaces Playwright's, which turns these off. */
const PLAYWRIGHT_FEATURES = `AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
  DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
  NetworkTimeServiceQuerying OptimizationHints PaintHolding ThirdPartyStoragePartitioning Translate`.split(/\s+/);

const LAUNCH = {
  executablePath: chromiumPath,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    `--disable-features=${[...WINDOW_FEATURES, ...PLAYWRIGHT_FEATURES]}`,
    `--host-resolver-rules=MAP ${LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
  ],
};

export async function launchChromium() {
  const { chromium } = await import("playwright-core");
  return chromium.launch(LAUNCH);
}

/** A browser that keeps what its pages store, in this folder. */
export async function launchProfile(folder) {
  const { chromium } = await import("playwright-core");
  return chromium.launchPersistentContext(folder, { ...LAUNCH, locale: "en-GB" });
}
