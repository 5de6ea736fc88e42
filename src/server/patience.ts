/** The promise's value, or undefined if it takes longer. The work itself goes on. */
export function within<Value>(ms: number, work: Promise<Value>): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, undefined).unref();
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
