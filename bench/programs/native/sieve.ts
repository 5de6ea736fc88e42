// The sieve of Eratosthenes, and the widest gap between the primes that it finds.
import { print } from "ichigo/board";

const composite = new Uint8Array(200);

/** @native */
function widestGap(limit: number): number {
  for (let n = 0; n < limit; n++) composite[n] = 0;
  for (let n = 2; n * n < limit; n++) {
    if (composite[n]) continue;
    for (let multiple = n * n; multiple < limit; multiple += n) composite[multiple] = 1;
  }
  let last = 2;
  let widest = 0;
  for (let n = 3; n < limit; n++) {
    if (composite[n]) continue;
    widest = Math.max(widest, n - last);
    last = n;
  }
  return widest * 256 + last;
}

for (let limit = 80; limit <= 200; limit += 40) print(widestGap(limit));
