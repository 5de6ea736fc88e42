// Plays "Twinkle, Twinkle, Little Star" on a buzzer between SOUND and GND, and draws each note at its pitch.
import { beep, cls, locate, print, wait } from "ichigo/board";

enum Note {
  C,
  D,
  E,
  F,
  G,
  A,
}

/** What `beep` takes for each note. A shorter period sounds higher. */
const PERIODS = [30, 27, 24, 22, 20, 18];

// biome-ignore format: a phrase a line
const MELODY = [
  Note.C, Note.C, Note.G, Note.G, Note.A, Note.A, Note.G,
  Note.F, Note.F, Note.E, Note.E, Note.D, Note.D, Note.C,
  Note.G, Note.G, Note.F, Note.F, Note.E, Note.E, Note.D,
  Note.G, Note.G, Note.F, Note.F, Note.E, Note.E, Note.D,
  Note.C, Note.C, Note.G, Note.G, Note.A, Note.A, Note.G,
  Note.F, Note.F, Note.E, Note.E, Note.D, Note.D, Note.C,
];

const NOTES_PER_PHRASE = 7;
const BEAT_FRAMES = 30;
/** A little silence parts two notes of one pitch. */
const GAP_FRAMES = 5;
const LOWEST_ROW = 9;

function playNote(note: Note, beats: number): void {
  const frames = beats * BEAT_FRAMES;
  beep(PERIODS[note], frames - GAP_FRAMES);
  wait(frames);
}

MELODY.forEach((note, i) => {
  const place = i % NOTES_PER_PHRASE;
  if (place === 0) cls();
  locate(place * 4, LOWEST_ROW - note);
  print("♪");
  const endsPhrase = place === NOTES_PER_PHRASE - 1;
  playNote(note, endsPhrase ? 2 : 1);
});
