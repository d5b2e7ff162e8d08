import { keepPreviousData, useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";
import { refresh } from "../../api/cache";
import { bodyOf, http } from "../../api/http";
import { showFailure } from "../../ui/toasts";
import { dispatch } from "./chatStore";

const PAGE_SIZE = 40;
const EARLIER_EVENTS = 200;

export function useConversations(search: string) {
  return useInfiniteQuery({
    queryKey: ["conversations", "list", search],
    queryFn: ({ pageParam: offset }) =>
      bodyOf(
        http.GET("/api/conversations", {
          params: { query: { q: search, limit: PAGE_SIZE, offset } },
        }),
      ),
    initialPageParam: 0,
    getNextPageParam: (last, _, offset) => (last.length < PAGE_SIZE ? null : offset + PAGE_SIZE),
    // A conversation that moves up between two fetches would otherwise be listed twice.
    select: ({ pages }) => [...new Map(pages.flat().map((row) => [row.id, row])).values()],
    placeholderData: keepPreviousData,
  });
}

export function useConversation(id: string) {
  return useQuery({
    queryKey: ["conversations", "one", id],
    queryFn: () =>
      bodyOf(
        http.GET("/api/conversations/{conversation_id}", {
          params: { path: { conversation_id: id } },
        }),
      ),
  });
}

export function useRename(id: string) {
  return useMutation({
    mutationFn: (title: string) =>
      bodyOf(
        http.PATCH("/api/conversations/{conversation_id}", {
          params: { path: { conversation_id: id } },
          body: { title },
        }),
      ),
    onSuccess: () => refresh("conversations"),
    onError: showFailure,
  });
}

export function deleteConversation(id: string) {
  return bodyOf(
    http.DELETE("/api/conversations/{conversation_id}", {
      params: { path: { conversation_id: id } },
      // A conversation off the record is deleted as its page closes.
      keepalive: true,
    }),
  );
}

export function useEarlierEvents(conversationId: string) {
  return useMutation({
    mutationFn: (before: number) =>
      bodyOf(
        http.GET("/api/conversations/{conversation_id}/events", {
          params: {
            path: { conversation_id: conversationId },
            query: { before, limit: EARLIER_EVENTS },
          },
        }),
      ),
    onSuccess: (events) =>
      dispatch({
        type: "earlier",
        conversationId,
        events,
        hasEarlier: events.length === EARLIER_EVENTS,
      }),
    onError: showFailure,
  });
}
