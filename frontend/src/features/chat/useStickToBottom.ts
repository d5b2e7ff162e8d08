import { useCallback, useLayoutEffect, useRef, useState } from "react";

const NEAR_PX = 40;

/** Follows a scroller's growing content, until the reader scrolls up. A new `subject` starts over. */
export function useStickToBottom(subject: unknown) {
  const [scroller, ref] = useState<HTMLElement | null>(null);
  const [away, setAway] = useState(false);
  const following = useRef(true);

  const toBottom = useCallback(() => {
    following.current = true;
    setAway(false);
    scroller?.scrollTo({ top: scroller.scrollHeight });
  }, [scroller]);

  useLayoutEffect(toBottom, [toBottom, subject]);

  useLayoutEffect(() => {
    if (!scroller?.firstElementChild) return;
    let lastTop = scroller.scrollTop;
    const noteScroll = () => {
      const { scrollTop, scrollHeight, clientHeight } = scroller;
      // Growth also leaves the end behind, so only an upward move counts as leaving it.
      if (scrollHeight - scrollTop - clientHeight < NEAR_PX) following.current = true;
      else if (scrollTop < lastTop) following.current = false;
      lastTop = scrollTop;
      setAway(!following.current);
    };
    const observer = new ResizeObserver(() => following.current && toBottom());
    observer.observe(scroller);
    observer.observe(scroller.firstElementChild);
    scroller.addEventListener("scroll", noteScroll);
    return () => {
      observer.disconnect();
      scroller.removeEventListener("scroll", noteScroll);
    };
  }, [scroller, toBottom]);

  return { ref, away, toBottom };
}
