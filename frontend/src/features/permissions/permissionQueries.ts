import { useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";
import { refresh } from "../../api/cache";
import { bodyOf, http } from "../../api/http";
import type { Schemas } from "../../api/types";
import { showFailure } from "../../ui/toasts";

export type Permission = Schemas["Permission"];

const PAGE_SIZE = 15;

export function usePermissions() {
  return useQuery({
    queryKey: ["permissions", "modes"],
    queryFn: () => bodyOf(http.GET("/api/permissions")),
  });
}

export function useModeChange(action: string) {
  return useMutation({
    mutationFn: (mode: Permission["mode"]) =>
      bodyOf(
        http.PUT("/api/permissions/{action}", { params: { path: { action } }, body: { mode } }),
      ),
    // Arrow keys pass through the modes quickly, and the last must be the one that is stored.
    scope: { id: action },
    onSuccess: () => refresh("permissions"),
    onError: showFailure,
  });
}

export const useAudit = () =>
  useLedger("audit", (query) => bodyOf(http.GET("/api/audit", { params: { query } })));

export const useDepartures = () =>
  useLedger("departures", (query) => bodyOf(http.GET("/api/departures", { params: { query } })));

/** Latest first, a page at a time. */
export function useLedger<Entry extends { id: number }>(
  name: string,
  fetchPage: (query: { limit: number; before?: number }) => Promise<Entry[]>,
) {
  return useInfiniteQuery({
    queryKey: ["permissions", name],
    queryFn: ({ pageParam }) => fetchPage({ limit: PAGE_SIZE, before: pageParam || undefined }),
    initialPageParam: 0,
    getNextPageParam: (last) => last[PAGE_SIZE - 1]?.id,
    select: ({ pages }) => pages.flat(),
  });
}
