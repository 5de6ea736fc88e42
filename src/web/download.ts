import { element } from "./dom.ts";

export function download(name: string, content: BlobPart | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
}
