// A program in a link's fragment, which a browser never sends to a server. docs/file-formats.md promises its form.
import { playgroundMessages } from "../../diagnostics/catalogue/playground.ts";
import { programFailure } from "../../diagnostics/diagnostic.ts";
import { fromBytes, toBytes } from "../../firmware/charset.ts";
import { bareWork, LARGEST_WORK, type Work, workFrom } from "../work.ts";

const VERSION = 1;
/** JSON may spend six bytes on a character. */
const MOST_BYTES = 7 * LARGEST_WORK;

export async function toFragment(work: Work): Promise<string> {
  const json = new Blob([JSON.stringify(bareWork(work))]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const digits = btoa(fromBytes(new Uint8Array(packed)));
  return `#v${VERSION}.${digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** The stream's checksum catches a link that was cut short or mistyped. */
async function unpack(digits: string): Promise<unknown> {
  const packed = new Blob([toBytes(atob(digits.replaceAll("-", "+").replaceAll("_", "/"))) as BlobPart]);
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError("too large");
      stream.enqueue(chunk);
    },
  });
  return new Response(packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).json();
}

/** Throws a Failure unless the link is whole. A full stop or a bracket that a mail has added to it is left out. */
export async function fromFragment(fragment: string): Promise<Work> {
  const [, version, digits = ""] = /^#v(\d+)\.([\w-]*)/.exec(fragment) ?? [];
  if (Number(version) > VERSION) throw programFailure(playgroundMessages["link-is-newer"]());
  const work = workFrom(await unpack(digits).catch(() => undefined));
  if (!work) throw programFailure(playgroundMessages["link-damaged"]());
  return work;
}
