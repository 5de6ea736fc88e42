import { playgroundWords } from "../../diagnostics/catalogue/playground.ts";
import { words as pageWords, spoken } from "../words.ts";

export const words = { ...pageWords, ...spoken(playgroundWords) };
