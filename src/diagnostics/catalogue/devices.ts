import { defineMessages } from "../message.ts";

/** The emulator's inputs, slots and devices. */
export const deviceMessages = defineMessages({
  "unknown-input": (name: string, known: string) => ({
    en: [`There is no input "${name}".`, `Use one of: ${known}. A device has inputs once it is attached.`],
    ja: [`「${name}」という入力はありません。`, `使える入力: ${known}。デバイスの入力は、つないでから使えます。`],
  }),
  "bad-input-value": (name: string, value: string, least: number, most: number, whole: boolean) => ({
    en: [`${name} cannot be ${value}.`, `Give a ${whole ? "whole " : ""}number from ${least} to ${most}.`],
    ja: [
      `${name} に ${value} は指定できません。`,
      `${least} から ${most} までの${whole ? "整" : ""}数を指定してください。`,
    ],
  }),
  "unknown-device-option": (device: string, option: string, known: string) => ({
    en: [`${device} has no option "${option}".`, `Use one of: ${known}.`],
    ja: [`${device} に「${option}」という設定はありません。`, `次のどれかを指定してください: ${known}`],
  }),
  "bad-device-option": (name: string, value: string, choices: string) => ({
    en: [`${name} cannot be ${value}.`, `Use one of: ${choices}.`],
    ja: [`${name} に ${value} は指定できません。`, `次のどれかを指定してください: ${choices}`],
  }),
  "device-clash": (device: string, other: string) => ({
    en: [`${device} would answer at the same address as ${other}.`, "Give it another address, or leave it out."],
    ja: [`${device} のアドレスが ${other} と重なります。`, "別のアドレスを指定するか、片方を外してください。"],
  }),
  "no-slot-to-fill": (slot: number, firmware: string, lastOwn: number, lastInEeprom: number) => ({
    en: [
      `There is no slot ${slot}.`,
      `A board with firmware ${firmware} has 0 to ${lastOwn}, and the EEPROM 100 to ${lastInEeprom}.`,
    ],
    ja: [
      `スロット ${slot} はありません。`,
      `ファームウェア ${firmware} の本体は 0〜${lastOwn}、EEPROM は 100〜${lastInEeprom} です。`,
    ],
  }),
});
