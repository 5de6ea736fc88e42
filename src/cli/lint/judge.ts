// The files of one program, judged for one firmware.
import type { Program } from "../../basic/program.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { type LintOptions, lintParts } from "../../lint/lint.ts";
import { fromProgram } from "../../listing/read.ts";
import { requireSlots, rulesOutFirmware } from "../../source/slots.ts";
import type { Source } from "../../source/source.ts";
import type { Verdict } from "./result.ts";

export interface Opened {
  readonly file: string;
  readonly source: Source;
  /** Set when the file is one part among others. */
  readonly slot?: number;
  /** What reading and fixing it had to say. */
  readonly remarks: readonly Diagnostic[];
}

export interface Judged extends Verdict {
  readonly opened: Opened;
  readonly slot?: number;
}

interface Piece {
  readonly opened: Opened;
  readonly slot?: number;
  readonly program: Program;
  readonly locate: NonNullable<LintOptions["locate"]>;
  /** The compiler's or the splitter's own findings. Absent when the text is the user's. */
  readonly generated?: readonly Diagnostic[];
}

function piecesOf(opened: Opened, target: Firmware): Piece[] {
  const { file, source, slot } = opened;
  if (source.listing && slot !== undefined) {
    requireSlots([slot], target);
    const { program, placeOf } = source.listingFor(target);
    return [{ opened, slot, program, locate: placeOf }];
  }
  const { program, parts, diagnostics, placeOf, compilation } = source.programFor(target, { lint: false });
  const isGenerated = compilation !== undefined || parts.length > (source.parts?.length ?? 1);
  return (parts.length > 0 ? parts : [{ program, slot }]).map((part, index) => {
    const name = `${file} (BASIC${part.slot === undefined ? "" : `, slot ${part.slot}`})`;
    const locate = compilation ? fromProgram(part.program, name).placeOf : placeOf;
    return { ...part, opened, locate, generated: isGenerated ? diagnostics.filter(() => index === 0) : undefined };
  });
}

/** A verdict for each part, or for each file that has none to give on this firmware. */
export function judge(files: readonly Opened[], target: Firmware, disabled: readonly string[]): Judged[] {
  const refused: Judged[] = [];
  const pieces = files.flatMap((opened) => {
    try {
      return piecesOf(opened, target);
    } catch (error) {
      if (!rulesOutFirmware(error)) throw error;
      refused.push({ opened, slot: opened.slot, target, diagnostics: error.diagnostics });
      return [];
    }
  });
  if (!pieces[0]) return refused;
  const parts = pieces.flatMap(({ slot, program }) => (slot === undefined ? [] : [{ slot, program }]));
  const locate: Piece["locate"] = (line, span, slot) => pieces.find((it) => it.slot === slot)?.locate(line, span, slot);
  const reports = lintParts({ program: pieces[0].program, parts }, { target, disabled, locate });
  const judged = reports.map(({ diagnostics, usage }, index): Judged => {
    const { opened, slot, generated } = pieces[index] as Piece;
    // The compiler means the grouping that it writes, and what is generated stands in no file that could be fixed.
    const isMeant = ({ message }: Diagnostic): boolean => !opened.source.listing && message.id === "operator-grouping";
    const found = generated ? diagnostics.filter((it) => !isMeant(it)).map(({ fix, ...rest }) => rest) : diagnostics;
    return { opened, slot, target, usage, diagnostics: [...(generated ?? []), ...found] };
  });
  return [...judged, ...refused];
}
