import { X } from "lucide-react";
import { useEffect, useState } from "react";
import { Button, IconButton } from "./Button";
import { isTyping, useKeys } from "./keys";
import { dismissToast, type Toast, undoToast, useToasts } from "./toasts";
import { Words } from "./Words";

const SHOWN_MS = 8000;

export function Toaster() {
  const toasts = useToasts((state) => state.toasts);
  useKeys((event) => {
    const latest = toasts.findLast((toast) => toast.undo);
    if (latest && event.key === "z" && (event.ctrlKey || event.metaKey) && !isTyping(event)) {
      event.preventDefault();
      undoToast(latest);
    }
  });
  return (
    <div className="toaster" role="status">
      {toasts.map((toast) => (
        <ToastView key={toast.id} toast={toast} />
      ))}
    </div>
  );
}

function ToastView({ toast }: { toast: Toast }) {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held || toast.failed) return;
    const timer = setTimeout(() => dismissToast(toast.id), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [held, toast]);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: pointing only holds the toast on screen
    <div
      className="toast on-pine"
      data-failed={toast.failed}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
      onBlur={() => setHeld(false)}
    >
      <p>
        <Words text={toast.text} />
      </p>
      {toast.undo && <Button onClick={() => undoToast(toast)}>Undo</Button>}
      <IconButton icon={X} label="Close" onClick={() => dismissToast(toast.id)} />
    </div>
  );
}
