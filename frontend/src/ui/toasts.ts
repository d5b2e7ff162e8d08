import { create } from "zustand";

export interface Toast {
  id: number;
  text: string;
  failed?: boolean;
  undo?: () => void;
}

const MOST_SHOWN = 3;
let lastId = 0;

export const useToasts = create<{ toasts: readonly Toast[] }>(() => ({ toasts: [] }));

export function showToast(toast: Omit<Toast, "id">): void {
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts, { ...toast, id: ++lastId }].slice(-MOST_SHOWN),
  }));
}

export function showFailure(error: Error): void {
  showToast({ text: error.message, failed: true });
}

export function dismissToast(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((toast) => toast.id !== id) }));
}

export function undoToast(toast: Toast): void {
  dismissToast(toast.id);
  toast.undo?.();
}
