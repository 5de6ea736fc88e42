// What the page remembers of flashes that were cut short, even by a reload.
import type { Journal } from "../serial/journal.ts";
import { Remembered } from "./remembered.ts";

const JOURNAL_VERSION = 1;
const stored = new Remembered("journal");

/** The title of a program that began to go to a board and was never verified, for the page to warn of. */
export const unfinishedTitle = new Remembered("unfinished");

export const pageJournal: Journal = {
  read() {
    try {
      const { version, unfinished } = JSON.parse(stored.value);
      return version === JOURNAL_VERSION ? unfinished : [];
    } catch {
      return [];
    }
  },
  write(unfinished) {
    stored.value = JSON.stringify({ version: JOURNAL_VERSION, unfinished });
  },
};
