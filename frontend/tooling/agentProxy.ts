import type { ProxyOptions } from "vite";
export function proxyToAgent(_home: string): Record<string, ProxyOptions> { return {}; }
