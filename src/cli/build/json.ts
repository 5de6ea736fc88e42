import { lineCost, programBytes } from "../../basic/program.ts";
import { diagnosticJson } from "../lint/json.ts";
import { type Attempt, type Product, piecesOf } from "./products.ts";

/** A listing has no functions, so its lines stand in for them. */
function linesByCost(product: Product): { name: string; bytes: number }[] {
  const lines = piecesOf(product).flatMap(({ slot, program }) =>
    program.lines.map(({ number, text }) => ({
      name: product.parts.length > 1 ? `slot ${slot} line ${number}` : `line ${number}`,
      bytes: lineCost(text.length),
    })),
  );
  return lines.sort((a, b) => b.bytes - a.bytes);
}

/** The figures are null for a program that could not be measured. */
export function buildJson({ file, firmware, product, warnings, failure }: Attempt): object {
  const functions = product ? (product.compilation?.functionBytes ?? linesByCost(product)) : [];
  const parts = product?.parts.map(({ slot, program }) => ({ slot, programBytes: programBytes(program.lines) }));
  const diagnostics = [...(product?.source.listing?.diagnostics ?? []), ...warnings, ...(failure?.diagnostics ?? [])];
  return {
    file,
    target: firmware.name,
    programBytes: product ? functions.reduce((sum, { bytes }) => sum + bytes, 0) : null,
    slots: product ? piecesOf(product).length : null,
    nativeBytes: product ? (product.compilation?.nativeBytes ?? 0) : null,
    functions,
    diagnostics: diagnostics.map((each) => ({ file: each.place?.file ?? file, ...diagnosticJson(each) })),
    parts: parts?.length ? parts : undefined,
  };
}
