import type { LucideIcon } from "lucide-react";
import type { ComponentProps, MouseEvent } from "react";

interface ButtonProps extends ComponentProps<"button"> {
  tone?: "plain" | "primary" | "quiet" | "danger";
  icon?: LucideIcon;
}

export function Button({ tone = "plain", icon: Icon, children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={`button ${tone}`} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ButtonProps {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ tone = "quiet", icon: Icon, label, ...rest }: IconButtonProps) {
  return (
    <button
      type="button"
      className={`button icon ${tone}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      <Icon />
    </button>
  );
}

/** For a button that gives way to another when pressed: a double click mustn't press that too. */
export function singly(action: () => void): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail < 2) action();
  };
}
