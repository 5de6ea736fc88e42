import { type Build, buildPath, INDEX_PATH, type Index } from "./protocol.ts";

async function fetchJson<Value>(path: string): Promise<Value> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.json();
}

export function fetchIndex(): Promise<Index> {
  return fetchJson(INDEX_PATH);
}

export function fetchBuild(name: string, target: string): Promise<Build> {
  return fetchJson(buildPath(name, target));
}
