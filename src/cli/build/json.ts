import { diagnosticJson } from "../lint/json.ts";
import { type Attempt, costsOf, piecesOf, totalOf } from "./products.ts";

/** The figures are null for a program that could not be measured. */
export function buildJson({ file, firmware, product, warnings, failure }: Attempt): object {
  const pieces = product && piecesOf(product);
  const diagnostics = [...(product?.source.listing?.diagnostics ?? []), ...warnings, ...(failure?.diagnostics ?? [])];
  return {
    file,
    target: firmware.name,
    programBytes: pieces ? totalOf(pieces) : null,
    slots: pieces?.length ?? null,
    nativeBytes: product ? (product.compilation?.nativeBytes ?? 0) : null,
    functions: product ? costsOf(product) : [],
    diagnostics: diagnostics.map((each) => ({ file: each.place?.file ?? file, ...diagnosticJson(each) })),
    parts: product?.parts.length ? pieces?.map(({ slot, bytes }) => ({ slot, programBytes: bytes })) : undefined,
  };
}
