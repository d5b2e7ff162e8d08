import type { ReactNode } from "react";
import logo from "../ui/logo.svg";

export function Splash({ title, children }: { title: string; children: ReactNode }) {
  return (
    <main className="splash">
      <img src={logo} alt="" width={56} height={56} />
      <h1>{title}</h1>
      <p>{children}</p>
    </main>
  );
}
