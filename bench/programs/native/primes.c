// C twin of the marked function in primes.ts.
static int isPrime(int n) {
  for (int d = 2; d * d <= n; d++) if (n % d == 0) return 0;
  return 1;
}

int primeDigits(int limit) {
  int sum = 0;
  for (int n = 2; n < limit; n++) {
    if (!isPrime(n)) continue;
    for (int rest = n; rest > 0; rest /= 10) sum += rest % 10;
  }
  return sum;
}
