import { type AddressInfo, isIPv6 } from "node:net";
import type { NetworkInterfaceInfo } from "node:os";

/** Add-ons speak only IPv4. */
export const ALL_INTERFACES = "0.0.0.0";

export function isEveryInterface({ address }: AddressInfo): boolean {
  return address === ALL_INTERFACES || address === "::";
}

/** Classroom routers mostly hand out 192.168.x.x. Containers and virtual machines mostly add 172.x.x.x. */
function unlikelihood(address: string): number {
  if (address.startsWith("192.168.")) return 0;
  if (address.startsWith("169.254.")) return 3;
  return address.startsWith("172.") ? 2 : 1;
}

/** The hosts to put in an address to reach this listener, likeliest first. Loopback only when there is no other. */
export function hostsOf(bound: AddressInfo, interfaces: NodeJS.Dict<NetworkInterfaceInfo[]>): string[] {
  if (!isEveryInterface(bound)) return [isIPv6(bound.address) ? `[${bound.address}]` : bound.address];
  const hosts = Object.values(interfaces)
    .flatMap((entries) => entries ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => address)
    .sort((a, b) => unlikelihood(a) - unlikelihood(b));
  return hosts.length > 0 ? hosts : ["127.0.0.1"];
}
