// Logs the voltage on IN2 once a second, until the button is held down.
// What it prints also leaves by the serial port, so a computer can keep it as a CSV file.
import { analog, button, print, wait } from "ichigo/board";

const SENSOR_PIN = 2;
const HIGHEST_READING = 1023;
const ONE_SECOND = 60;

/** The latest readings. Each new one takes the place of the oldest. */
const recent = new Int16Array(8);

function average(): number {
  return recent.reduce((sum, reading) => sum + reading, 0) / recent.length;
}

let lowest = HIGHEST_READING;
let highest = 0;
let sample = 0;

recent.fill(analog(SENSOR_PIN));
print("SAMPLE,READING,AVERAGE");
do {
  const reading = analog(SENSOR_PIN);
  recent[sample & (recent.length - 1)] = reading;
  lowest = Math.min(lowest, reading);
  highest = Math.max(highest, reading);
  sample++;
  print(`${sample},${reading},${average()}`);
  wait(ONE_SECOND);
} while (!button());
print(`LOWEST ${lowest} HIGHEST ${highest}`);
