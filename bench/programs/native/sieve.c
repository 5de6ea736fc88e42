// C twin of the marked function in sieve.ts.
int widestGap(unsigned char *composite, int limit) {
  for (int n = 0; n < limit; n++) composite[n] = 0;
  for (int n = 2; n * n < limit; n++) {
    if (composite[n]) continue;
    for (int multiple = n * n; multiple < limit; multiple += n) composite[multiple] = 1;
  }
  int last = 2, widest = 0;
  for (int n = 3; n < limit; n++) {
    if (composite[n]) continue;
    if (n - last > widest) widest = n - last;
    last = n;
  }
  return widest * 256 + last;
}
