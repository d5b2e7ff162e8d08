import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { IconButton } from "./Button";
import { showToast } from "./toasts";

export function CopyButton({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);

  function copy() {
    navigator.clipboard.writeText(text).then(
      () => setCopied(true),
      () => showToast({ text: "The browser didn’t allow copying.", failed: true }),
    );
  }
  return (
    <IconButton icon={copied ? Check : Copy} label={copied ? "Copied" : label} onClick={copy} />
  );
}
