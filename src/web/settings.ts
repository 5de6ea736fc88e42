// What the user chooses once for the whole page: the board, the add-on and the address.

import { DEFAULT_TARGET, type Firmware, firmwareOf, TARGETS } from "../firmware/firmware.ts";
import { ADD_ONS, type AddOn, type Endpoint, isLoopback, usualPort } from "./add-ons.ts";
import { siteUrl } from "./client.ts";
import { element } from "./dom.ts";
import type { Index } from "./protocol.ts";
import { Radios } from "./radios.ts";
import { Remembered } from "./remembered.ts";
import { words } from "./words.ts";

interface Chosen {
  readonly target: Firmware;
  readonly addOn: AddOn;
  readonly endpoint: Endpoint;
}

/** A remembered choice, under its caption. */
class Switch {
  readonly element: HTMLElement;
  readonly #radios: Radios;
  readonly #chosen: Remembered;

  constructor(name: string, caption: string) {
    this.#chosen = new Remembered(name);
    this.#radios = new Radios(name, caption, (value) => {
      this.#chosen.value = value;
    });
    this.element = element("div", {}, element("span", { class: "caption" }, caption), this.#radios.element);
  }

  /** Offers these values, and gives the one that is chosen. */
  offer<Value extends string>(values: readonly Value[], usual: Value): Value {
    const chosen = values.find((value) => value === this.#chosen.value) ?? usual;
    this.#radios.offer(values, chosen);
    this.element.hidden = this.#radios.element.hidden;
    return chosen;
  }
}

/** The address that reached this page will reach a board too, unless it is one that only a browser can use. */
function reachable(index: Index): Omit<Endpoint, "host"> & Pick<Index, "hosts"> {
  const { hostname, protocol, port, pathname } = siteUrl("/");
  const isHttps = protocol !== "http:";
  const here = { hosts: [hostname], port: Number(port) || usualPort(isHttps) };
  if (index.isStatic) return { ...here, folder: pathname, isHttps };
  return isLoopback(hostname) || isHttps ? { hosts: index.hosts, port: index.port } : here;
}

export class Settings {
  readonly #board = new Switch("board", words.board);
  readonly #addOn = new Switch("add-on", words.addOn);
  readonly #address = new Switch("address", words.address);
  readonly switches = [this.#board, this.#addOn, this.#address].map(({ element }) => element);

  /** Brings the switches up to date, and says how they stand. */
  read(index: Index): Chosen {
    const { hosts, ...way } = reachable(index);
    // On port 80 the add-ons differ only in handing in.
    const addOns = way.port !== usualPort(way.isHttps) || index.hasInbox ? ADD_ONS : [];
    return {
      target: firmwareOf(
        this.#board.offer(
          TARGETS.map(({ series }) => series),
          DEFAULT_TARGET,
        ),
      ),
      addOn: this.#addOn.offer(addOns, "MixJuice"),
      endpoint: { host: this.#address.offer(hosts, hosts[0] ?? ""), ...way },
    };
  }
}
