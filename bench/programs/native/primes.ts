// Counts primes by trial division, and adds up their digits.
import { print } from "ichigo/board";

function isPrime(n: number): boolean {
  for (let d = 2; d * d <= n; d++) if (n % d === 0) return false;
  return true;
}

/** @native */
function primeDigits(limit: number): number {
  let sum = 0;
  for (let n = 2; n < limit; n++) {
    if (!isPrime(n)) continue;
    for (let rest = n; rest > 0; rest = Math.trunc(rest / 10)) sum += rest % 10;
  }
  return sum;
}

for (let limit = 1000; limit <= 2000; limit += 1000) print(primeDigits(limit));
